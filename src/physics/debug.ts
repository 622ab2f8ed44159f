/** A look inside physics as of the last tick, for the debug view and the stats. It changes nothing. */
import { TICK_SECONDS } from '../ecs';
import type { Entity, World } from '../ecs';
import { vec3 } from '../math/vector';
import { WorldBodies } from './bodies';
import { WorldContacts } from './contacts/contacts';
import { Encounter } from './contacts/encounter';
import type { Pair } from './contacts/pair';

export interface PhysicsCounts {
  bodies: number;
  /** Pairs that may touch, and whose shapes are therefore watched. A heap's are not. */
  nearPairs: number;
  contacts: number;
  /** Bodies in Rapier, and the worlds that they are spread over. */
  lent: number;
  clusters: number;
}

export interface ContactPoint {
  entity: Entity;
  other: Entity;
  point: vec3;
  /** From `entity` towards `other`. */
  normal: vec3;
}

const encounter = new Encounter();

export function physicsCounts(world: World): PhysicsCounts {
  const { roster, clusters } = world.resource(WorldContacts);
  return {
    bodies: world.resource(WorldBodies).all.length,
    nearPairs: roster.pairs.length,
    contacts: touchingPairs(world).length,
    lent: lentBodies(world).length,
    clusters: clusters.all.length,
  };
}

/** The bodies that Rapier moves, since their contacts last. */
export function lentBodies(world: World): Entity[] {
  const { roster } = world.resource(WorldContacts);
  const lent = roster.parts.filter((part) => part.mover.cluster && roster.isAlive(part));
  return lent.map((part) => part.entity);
}

/** One point for each pair in contact. */
export function contactPoints(world: World): ContactPoint[] {
  return touchingPairs(world).map((pair) => {
    const { point, normal } = encounter.measure(pair, TICK_SECONDS).contact;
    return {
      entity: pair.a.entity,
      other: pair.b.entity,
      point: vec3.clone(point),
      normal: vec3.clone(normal),
    };
  });
}

function touchingPairs(world: World): Pair[] {
  const { roster } = world.resource(WorldContacts);
  return roster.parts.flatMap((part) =>
    part.pairs.filter(
      ({ isTouching, a, b }) => a === part && isTouching && roster.isAlive(a) && roster.isAlive(b),
    ),
  );
}
