/** How an action names some of the seats. */
import { seatNamed, seatOf, seatsInGroup } from '../components/seated';
import { NO_ENTITY, reference, type EntityRef, type Field, type World } from '../ecs';
import { EVENT_PARTIES } from '../ecs/expression';
import type { Step } from './step';

/** A field for `seatsIn`. Left out, it is empty. */
export function seatsField(doc: string): Field<string> {
  return reference({
    of: 'Entity or Group',
    default: '',
    orEvent: true,
    doc: `${doc}: a seat's ship, a group of them, \`event.entity\` or \`event.other\`.`,
  });
}

/** The seats whose ships that field names, whether or not they live. */
export function seatsIn(world: World, name: string, step: Step): number[] {
  const party = EVENT_PARTIES.includes(name)
    ? (step.event?.fields[name.slice('event.'.length)] as EntityRef | undefined)
    : world.find(name);
  const seat = seatNamed(world, name) ?? seatOf(world, party ?? NO_ENTITY);
  return seat === undefined ? seatsInGroup(world, name) : [seat];
}
