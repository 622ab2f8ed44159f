/** What the screens are built with. */
import type { Setting } from '../../ui/menus/screens';

export function switchSetting(
  label: string,
  get: () => boolean,
  set: (on: boolean) => void,
): Setting {
  return { label, value: () => (get() ? 'On' : 'Off'), change: () => set(!get()) };
}

/** Steps through rising values, shown as percentages, and stops at either end. */
export function percentSetting(
  label: string,
  steps: readonly number[],
  get: () => number,
  set: (value: number) => void,
): Setting {
  return {
    label,
    value: () => `${Math.round(100 * get())}%`,
    change(direction) {
      const now = get();
      const next = direction > 0 ? steps.find((s) => s > now) : steps.findLast((s) => s < now);
      set(next ?? now);
    },
  };
}

/** Replaces a list's content, and leaves the focus at the same place in it. */
export function refill(list: HTMLElement, content: readonly Node[]): void {
  const items = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>('.item')];
  const place = items().indexOf(document.activeElement as HTMLElement);
  list.replaceChildren(...content);
  if (place >= 0) (items()[place] ?? items().at(-1))?.focus();
}

/** Joysticks send no events, so a screen that watches them looks every frame while it is shown. */
export function whileShown(screen: HTMLElement, look: () => void, onGone?: () => void): void {
  requestAnimationFrame(() => {
    if (!screen.isConnected) return onGone?.();
    look();
    whileShown(screen, look, onGone);
  });
}
