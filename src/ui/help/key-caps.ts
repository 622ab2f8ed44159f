import type { Keys } from '../../ecs';
import { element } from '../dom';
import { controlNames } from './control-names';

/** The controls of an action, or of two opposite actions with a slash between them. */
export function keyCaps(sides: readonly Keys[]): HTMLElement {
  const names = joinDirections(sides.map(controlNames));
  const caps = names.flatMap((side, index) => [
    index > 0 && names.flat().length > 0 && '/',
    ...side.map((name) => element('kbd', '', name)),
  ]);
  return element('span', 'caps', ...caps);
}

/** "L stick ↑" and "L stick ↓" read better as "L stick ↑↓". */
function joinDirections(names: string[][]): string[][] {
  const [first, second] = names;
  if (first.length !== 1 || second?.length !== 1 || !/ [↑↓←→]$/.test(first[0])) return names;
  const isSameStick = first[0].slice(0, -1) === second[0].slice(0, -1);
  return isSameStick ? [[first[0] + second[0].at(-1)]] : names;
}
