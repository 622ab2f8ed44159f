/** The elements that say when a rule runs. */
import { expression, flag, number, optional, reference, type World } from '../../ecs';
import { eventTypesNamed } from '../../ecs/events';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { checkScript } from '../check-script';
import { defineStep, SCRIPT_FAMILIES } from '../conditions';

const PARTY = { of: 'Entity or Group', default: '' };
const PREFAB = { of: 'Prefab', default: '' };

export const On = defineStep({
  tag: 'On',
  doc: 'A rule: its script runs each time that an event happens. The parties match in either order.',
  fields: {
    event: reference({
      of: 'event',
      doc: 'Such as `start`, `collision`, `destroyed`, or one of your own.',
    }),
    entity: reference({ ...PARTY, doc: '`event.entity` must be this entity, or in this group.' }),
    prefab: reference({ ...PREFAB, doc: '`event.entity` must be a copy of this.' }),
    other: reference({ ...PARTY, doc: 'As `entity`, for `event.other`.' }),
    otherPrefab: reference({ ...PREFAB, doc: 'As `prefab`, for `event.other`.' }),
    test: optional(expression({ type: 'flag', doc: 'It runs only if this is true.' })),
    once: flag({ doc: 'It runs only the first time.' }),
  },
  holds: SCRIPT_FAMILIES,
  role: 'rule',
  check(node, complain) {
    const { event, entity, prefab, other, otherPrefab } = node.values;
    const kinds = eventTypesNamed(event);
    const lacks = (party: string): boolean =>
      kinds.length > 0 && kinds.every(({ types }) => types && !types[party]);
    if ((entity || prefab) && lacks('entity')) {
      complain(`the event "${event}" is about no entity`, entity ? 'entity' : 'prefab');
    } else if ((other || otherPrefab) && lacks('other')) {
      complain(`the event "${event}" has no other party`, other ? 'other' : 'otherPrefab');
    }
    checkScript(node, complain);
  },
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

export const Every = defineStep({
  tag: 'Every',
  doc: 'A rule: its script runs at each multiple of a time.',
  fields: {
    seconds: number({ min: 0.001, unit: 's', doc: 'The first run is after this long.' }),
    test: On.fields.test,
  },
  holds: SCRIPT_FAMILIES,
  role: 'rule',
  check: checkScript,
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

/** Makes up for rounding, so that the third multiple of 0.1 s falls on tick 18. */
const SLACK = 1e-9;

/** How many multiples of a time have come in this tick. */
export function multiplesDue({ tick }: World, seconds: number): number {
  const multiplesBy = (ticks: number): number =>
    Math.floor(ticks / (seconds * TICKS_PER_SECOND) + SLACK);
  return tick === 0 ? 0 : multiplesBy(tick) - multiplesBy(tick - 1);
}
