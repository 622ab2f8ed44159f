/** A finger that strays further than this many pixels is dragging. */
const TAP_SLOP = 12;

/** Browsers make no click of a tap while another finger is down, as one on a stick is. This does. */
export function clickOnMultiTouchTaps(root: HTMLElement): void {
  const starts = new Map<number, { x: number; y: number }>();
  let hasHadSeveral = false;

  window.addEventListener('touchstart', ({ touches, changedTouches }) => {
    hasHadSeveral = touches.length > 1;
    if (!hasHadSeveral) starts.clear();
    for (const { identifier, clientX, clientY } of changedTouches) {
      starts.set(identifier, { x: clientX, y: clientY });
    }
  });

  root.addEventListener('touchend', (event) => {
    if (!hasHadSeveral) return;
    for (const { identifier, clientX, clientY, target } of event.changedTouches) {
      const start = starts.get(identifier);
      starts.delete(identifier);
      if (!start || Math.hypot(clientX - start.x, clientY - start.y) > TAP_SLOP) continue;
      if (!(target instanceof Element && target.closest('button:enabled'))) continue;

      // So that a browser which does make the click does not make a second.
      if (event.cancelable) event.preventDefault();
      target.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1, clientX, clientY }));
    }
  });
}
