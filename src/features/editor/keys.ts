import type { Command } from './commands';

/** Runs the commands from their keys. One that a panel has used, by `preventDefault`, is left to it. */
export function listenToKeys(commands: readonly Command[], signal: AbortSignal): void {
  function onKey(event: KeyboardEvent): void {
    const chord = chordOf(event);
    const command = commands.find(({ keys }) => keys.includes(chord));
    if (!command || event.defaultPrevented) return;
    // The browser closes the card of keys with it.
    if (chord === 'Escape' && document.querySelector(':popover-open')) return;
    if (isTyping(event) && !command.worksInBoxes) return;
    event.preventDefault();
    // The game is not to hear the key that starts a flight, which also leads back here.
    event.stopPropagation();
    const isHeldInVain = event.repeat && !['Undo', 'Redo'].includes(command.label);
    if (!isHeldInVain && command.isEnabled?.() !== false) command.run();
  }
  document.addEventListener('keydown', onKey, { signal });
}

/** A Latin letter goes by what is printed on it, as Ctrl+Z does everywhere. The rest go by position. */
export function chordOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit|Numpad)/, '');
  const parts = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', name];
  return parts.filter(Boolean).join('+');
}

function isTyping({ target }: KeyboardEvent): boolean {
  const boxes = 'input:not([type=checkbox]), textarea, select, [contenteditable=true]';
  return target instanceof Element && target.matches(boxes);
}

/** As this computer's keyboard has it. */
export function describeChord(chord: string): string {
  return /Mac|iP/.test(navigator.platform) ? chord.replace('Ctrl', 'Cmd') : chord;
}
