import { KEYBOARD_CONTROLS, MOUSE_CONTROLS } from '../../ecs/controls';
import type { ElementNode, Place } from '../../ecs/element';
import type { Fields, Keys } from '../../ecs/fields';
import type { Problems } from '../problems';
import { fieldsOf } from '../read/grammar';

interface Action {
  readonly key: string;
  readonly place: Place;
  readonly controls: Set<string>;
}

const AWKWARD = /^(?:Numpad|Control)/;
const HANDY = new Set(
  [...KEYBOARD_CONTROLS, ...MOUSE_CONTROLS].filter((each) => !AWKWARD.test(each)),
);

export function warnOfAwkwardKeys(nodes: readonly ElementNode[], problems: Problems): void {
  for (const { key, place, controls } of actionsIn(nodes)) {
    const bound = [...controls];
    const awkward = bound.find((control) => AWKWARD.test(control));
    if (!awkward || bound.some((control) => HANDY.has(control))) continue;

    const trouble = awkward.startsWith('Numpad')
      ? 'the numpad, which most laptops lack'
      : 'Ctrl, and Ctrl+W closes the tab';
    problems.warn(place, `${key}: this action is bound only to ${trouble}; add another key`);
  }
}

/** Two elements that differ only in their keys, as two motors may, are one action. */
function actionsIn(nodes: readonly ElementNode[]): Iterable<Action> {
  const actions = new Map<string, Action>();
  const all = new Set(nodes);
  for (const node of all) {
    for (const child of node.children) all.add(child);

    const fields = fieldsOf(node.declaration);
    for (const [key, place] of node.given) {
      if (fields[key].kind !== 'keys') continue;
      const id = JSON.stringify([node.declaration.tag, key, effectOf(node, fields)]);
      if (!actions.has(id)) actions.set(id, { key, place, controls: new Set() });
      for (const control of node.values[key] as Keys) actions.get(id)!.controls.add(control);
    }
  }
  return actions.values();
}

function effectOf({ values }: ElementNode, fields: Fields): unknown[] {
  return Object.entries(fields)
    .filter(([, { kind, viewOnly }]) => kind !== 'keys' && kind !== 'name' && !viewOnly)
    .map(([key]) => values[key]);
}
