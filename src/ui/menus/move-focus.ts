const STEPS = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] } as const;

export type Direction = keyof typeof STEPS;

/** Straying sideways counts this much more than going on, which keeps to a row or column. */
const SIDEWAYS_COST = 3;

/** On a page with nowhere else to go, such as the help card, up and down scroll this far. */
const SCROLL_PIXELS = 120;

/** Moves to the nearest item that way, wrapping round. On a setting, sideways changes it. */
export function moveFocus(screen: HTMLElement, direction: Direction): void {
  const items = [...screen.querySelectorAll<HTMLElement>('.item')];
  const current = items.find((item) => item === document.activeElement);
  if (!current) return items[0]?.focus();

  if (items.length === 1)
    return screen.parentElement!.scrollBy(0, STEPS[direction][1] * SCROLL_PIXELS);

  const arrow = current.querySelector<HTMLElement>(`[data-direction=${direction}]`);
  if (arrow) return arrow.click();

  const costs = items.map((item) => costOfMove(current, item, direction));
  const least = Math.min(...costs);
  if (least < Infinity) items[costs.indexOf(least)].focus();
  else if (direction === 'Down') items[0].focus();
  else if (direction === 'Up') items.at(-1)!.focus();
}

function costOfMove(from: Element, to: Element, direction: Direction): number {
  const [stepX, stepY] = STEPS[direction];
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const [right, down] = [end.x - start.x, end.y - start.y];
  const ahead = right * stepX + down * stepY;
  const aside = Math.abs(right * stepY + down * stepX);
  return ahead > 1 ? ahead + SIDEWAYS_COST * aside : Infinity;
}
