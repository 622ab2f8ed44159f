/** Whether an event is one that an `<On>` is about, and what its script then knows of it. */
import { parentOf } from '../../components/attached';
import { isMemberOf } from '../../components/membership';
import { isCopyOf } from '../../components/origin';
import { sightingOf } from '../../components/sighting';
import type { EntityRef, Values, World } from '../../ecs';
import { swapParties, type GameEvent } from '../../ecs/events';
import type { ScriptEvent, Sighting } from '../../ecs/expression';
import type { On } from './triggers';

type Filter = Values<typeof On.fields>;

/** The events as the rule sees them, of those that it is about. */
export function matchEvents(
  world: World,
  filter: Filter,
  events: readonly GameEvent[],
): GameEvent[] {
  const matches: GameEvent[] = [];
  const met = new Set<string>();
  for (const event of events) {
    if (event.type.name !== filter.event) continue;
    const match =
      matchParties(world, filter, event) ??
      (event.other === undefined ? undefined : matchParties(world, filter, swapParties(event)));
    if (!match) continue;

    // A wing and the hull that touch one thing in one tick are one collision of the ship.
    if (filter.event === 'collision') {
      const pair = `${match.entity} ${match.other}`;
      if (met.has(pair)) continue;
      met.add(pair);
    }
    matches.push(match);
  }
  return matches;
}

function matchParties(world: World, filter: Filter, event: GameEvent): GameEvent | undefined {
  // What one entity does to another's part, it does to that other. Each part is destroyed by itself.
  const mayBePart = event.other !== undefined;

  /** The party or its ancestor that fits; `null` for none. */
  function find(
    party: EntityRef | undefined,
    knownAs: string | undefined,
    name: string,
    prefab: string,
  ): EntityRef | undefined | null {
    if (!name && !prefab) return party;
    if (party === undefined) return null;
    const isNamed = !name || knownAs === name || isMemberOf(world, party, name);
    if (isNamed && (!prefab || isCopyOf(world, party, prefab))) return party;
    const parent =
      mayBePart && world.resolve(party) !== undefined ? parentOf(world, party) : undefined;
    return parent === undefined
      ? null
      : find(world.refer(parent), world.nameOf(parent), name, prefab);
  }

  const entity = find(event.entity, event.entityName, filter.entity, filter.prefab);
  if (entity === null) return undefined;
  const other = find(event.other, event.otherName, filter.other, filter.otherPrefab);
  return other === null ? undefined : { ...event, entity, other };
}

/** Keeps what an expression can read, which is plain data, since the run may be saved. */
export function toScriptEvent(world: World, event: GameEvent): ScriptEvent {
  const fields: Record<string, unknown> = { isSwapped: false };
  for (const [key, value] of Object.entries<unknown>(event as unknown as Record<string, unknown>)) {
    if (['number', 'boolean', 'string'].includes(typeof value)) fields[key] = value;
    else if (isVector(value)) fields[key] = Array.from(value);
  }
  const sight = (party?: EntityRef): Sighting | undefined =>
    party === undefined || world.resolve(party) === undefined
      ? undefined
      : sightingOf(world, party);
  return {
    fields,
    sightings: { 'event.entity': sight(event.entity), 'event.other': sight(event.other) },
  };
}

function isVector(value: unknown): value is ArrayLike<number> {
  const isList =
    Array.isArray(value) || value instanceof Float64Array || value instanceof Float32Array;
  return isList && value.length === 3 && [...value].every((part) => typeof part === 'number');
}
