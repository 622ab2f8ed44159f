/** A look inside physics as of the last tick, for the physics view and the stats. */
import { TICK_SECONDS, type Entity, type World } from '../ecs';
import { vec3 } from '../math/vector';
import type { Pair } from './contact-graph';
import { Measurement } from './narrow-phase/measurement';
import { WorldPhysics } from './system';

export interface PhysicsCounts {
  bodies: number;
  /** Pairs that may touch, and whose shapes are therefore watched. A pile's are not. */
  nearPairs: number;
  contacts: number;
  /** Bodies in lasting contact, and the islands that they form. */
  inIslands: number;
  islands: number;
  /** Of those bodies, the ones that are at rest, and so are not being solved. */
  asleep: number;
  /** The last tick's work: touches that were answered one by one, steps of islands, and matrices factored. */
  impacts: number;
  steps: number;
  iterations: number;
}

export interface ContactPoint {
  entity: Entity;
  other: Entity;
  point: vec3;
  /** From `entity` towards `other`. */
  normal: vec3;
}

const measured = new Measurement();

export function physicsCounts(world: World): PhysicsCounts {
  const { bodies, pairCache, islands, sleep } = world.resource(WorldPhysics);
  return {
    bodies: bodies.all.length,
    nearPairs: pairCache.pairs.length,
    contacts: touchingPairs(world).length,
    inIslands: islandBodies(world).length,
    islands: islands.all.length + sleep.sleepers.size,
    asleep: pairCache.fixtures.filter(({ solverBody }) => solverBody.isAsleep).length,
    ...islands.work,
  };
}

/** The bodies that a contact solver moves, since their contacts last. */
export function islandBodies(world: World): Entity[] {
  const { pairCache } = world.resource(WorldPhysics);
  return pairCache.fixtures
    .filter((fixture) => fixture.solverBody.island && pairCache.isAlive(fixture))
    .map((fixture) => fixture.entity);
}

/** One point for each pair in contact, but for those that have bounced apart within the tick. */
export function contactPoints(world: World): ContactPoint[] {
  return touchingPairs(world).flatMap((pair) => {
    const { distance, contact } = measured.measure(pair, TICK_SECONDS);
    if (distance > pair.partingGap) return [];
    const { point, normal } = contact;
    const [entity, other] = [pair.a.entity, pair.b.entity];
    return { entity, other, point: vec3.clone(point), normal: vec3.clone(normal) };
  });
}

function touchingPairs(world: World): Pair[] {
  const { pairCache } = world.resource(WorldPhysics);
  return pairCache.fixtures.flatMap((fixture) =>
    fixture.pairs.filter(
      ({ isTouching, a, b }) =>
        a === fixture && isTouching && pairCache.isAlive(a) && pairCache.isAlive(b),
    ),
  );
}
