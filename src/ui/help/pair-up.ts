import type { Keys } from '../../ecs';
import type { Action } from './actions';

/** One line of help: an action, or two opposite ones such as "Yaw left / right". */
export interface HelpRow {
  readonly label: string;
  readonly sides: readonly Keys[];
}

/** Two neighbours share a row if their labels differ only in the last word. */
export function pairUp(actions: readonly Action[]): HelpRow[] {
  const rows: HelpRow[] = [];
  for (const { label, controls } of actions) {
    const previous = rows.at(-1);
    const stem = stemOf(label);
    if (stem && previous?.sides.length === 1 && stemOf(previous.label) === stem) {
      rows[rows.length - 1] = {
        label: `${previous.label} / ${label.slice(stem.length)}`,
        sides: [previous.sides[0], controls],
      };
    } else {
      rows.push({ label, sides: [controls] });
    }
  }
  return rows;
}

function stemOf(label: string): string {
  return label.slice(0, label.lastIndexOf(' ') + 1);
}
