/**
 * Gives each key to a control of the panel or to the game, never to both. A control has the keys if
 * it is a text box, or was reached with Tab. One that the pointer has used keeps none.
 */
export function shareKeys(panel: HTMLElement): void {
  let isTabbing = false;
  panel.addEventListener('pointerdown', () => (isTabbing = false), true);
  // Tab is let go in the control that it has led to.
  panel.addEventListener('keyup', ({ key }) => (isTabbing ||= key === 'Tab'));

  function divert(event: KeyboardEvent): void {
    const control = event.target as HTMLElement;
    if (isTextBox(control) || isTabbing || ['Tab', 'Shift'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    control.blur();
    window.dispatchEvent(new KeyboardEvent('keydown', event));
  }

  function keep(event: KeyboardEvent): void {
    const control = event.target as HTMLElement;
    if (event.key === 'Escape' || (event.key === 'Enter' && isTextBox(control))) control.blur();
    if (!/^F\d/.test(event.key)) event.stopPropagation();
  }

  panel.addEventListener('keydown', divert, true);
  panel.addEventListener('keydown', keep);
}

function isTextBox(control: HTMLElement): boolean {
  return control instanceof HTMLInputElement && control.type === 'text';
}
