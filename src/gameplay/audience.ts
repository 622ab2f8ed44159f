/** How an action names some of the seats. */
import { Membership } from '../components/membership';
import { Player } from '../components/player';
import { seatNamed, seatOf, seatsInGroup } from '../components/seated';
import { NO_ENTITY, reference, type EntityRef, type Field, type World } from '../ecs';
import { nodesOf, type Complain, type ElementNode, type LevelOutline } from '../ecs/element';
import { EVENT_PARTIES } from '../ecs/expression';
import { valuesIn } from '../ecs/prefab';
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

/** The `lint` of an action whose `for` is such a field. */
export function lintSeats({ values }: ElementNode, warn: Complain, level: LevelOutline): void {
  const name = values.for as string;
  const ships = nodesOf(level.elements, Player).map((player) => player.values.entity);
  // With no <Player>, only the running world knows which ship is the player's.
  if (!name || ships.length === 0 || ships.includes(name) || EVENT_PARTIES.includes(name)) return;
  const isGroupOfShips = [...level.entities.keys()].some(
    (prefab) =>
      ships.includes(prefab.name!) && valuesIn(prefab, Membership)?.groups?.includes(name),
  );
  if (!isGroupOfShips) warn(`for: "${name}" is no <Player>'s ship, nor a group with one`, 'for');
}

/** The seats whose ships that field names, whether or not they live. */
export function seatsIn(world: World, name: string, step: Step): number[] {
  const party = EVENT_PARTIES.includes(name)
    ? (step.event?.fields[name.slice('event.'.length)] as EntityRef | undefined)
    : world.find(name);
  const seat = seatNamed(world, name) ?? seatOf(world, party ?? NO_ENTITY);
  return seat === undefined ? seatsInGroup(world, name) : [seat];
}
