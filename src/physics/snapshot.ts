/**
 * What physics remembers between ticks: the pair cache, the islands with their solvers, and the
 * compounds and links. The broad phase is left out, since the pairs do not depend on what it has predicted.
 */
import type { World } from '../ecs';
import { copyData } from '../ecs/data';
import type { Hasher } from '../math/hasher';
import type { MassDistribution } from '../shapes/mass-properties';
import type { Bodies } from './bodies';
import { checkGraph } from './check-graph';
import { Fixture, Island, Link, Pair, Pile, SolverBody, type SolverFactory } from './contact-graph';
import { Inertia } from './integration/motion';
import { Islands } from './islands/islands';
import { Piles } from './islands/piles';
import { Mark, Sleep } from './islands/sleep';
import { Compound, Compounds } from './joints/compounds';
import type { Joints } from './joints/joints';
import { Links } from './joints/links';
import { PairCache } from './narrow-phase/pair-cache';
import { kind, restoreGraph, saveGraph } from './object-graph';
import type { GraphSchema, Kinds, SavedGraph } from './object-graph';
import { ContactPoint } from './solver/contact-point';
import { LargeIslandSolver } from './solver/large-island';
import { Patch, Points } from './solver/patch';
import { DirectSolver } from './solver/solver';

/** Goes up when a class below gains, loses or redefines a field. A test tells of the first two. */
export const VERSION = 2;

export interface SavedPhysics extends SavedGraph {
  readonly version: number;
}

/** The stages that have state, and what they refer to. */
interface Stateful {
  readonly world: World;
  readonly bodies: Bodies;
  readonly createSolver: SolverFactory;
  /** Those of the solver for large islands. */
  readonly solverKinds: Kinds;
  readonly pairCache: PairCache;
  readonly islands: Islands;
  readonly piles: Piles;
  readonly sleep: Sleep;
  readonly joints: Joints;
}

export function savePhysics(stages: Stateful): SavedPhysics {
  return { version: VERSION, ...saveGraph(rootsOf(stages), schemaOf(stages)) };
}

/** For one that has come from a file or a peer. Throws if it is malformed. */
export function checkPhysics(stages: Stateful, saved: SavedPhysics): void {
  checkGraph(rootsOf(stages), saved, schemaOf(stages));
}

export function restorePhysics(stages: Stateful, saved: SavedPhysics): void {
  stages.islands.dispose();
  restoreGraph(rootsOf(stages), saved, schemaOf(stages));
}

/** The rest shows in the columns within a tick. */
export function hashPhysics({ pairCache }: Stateful, hasher: Hasher): void {
  for (const { a, b, isTouching } of pairCache.pairs) {
    if (isTouching) hasher.addNumbers([a.entity, b.entity]);
  }
}

function rootsOf({ pairCache, islands, piles, joints, sleep }: Stateful): object[] {
  return [pairCache, islands, piles, joints.compounds, joints.links, sleep];
}

/** The next step takes only these from a point, which is mostly the solver's scratch. */
const OF_A_POINT = 'isFlipped anchorA anchorB radiusA radiusB direction isOnPlane force'.split(' ');
const POINT_SCRATCH = Object.keys(new ContactPoint()).filter((key) => !OF_A_POINT.includes(key));

/** By world. Making them is half of what a snapshot of few contacts would cost. */
const knownKinds = new WeakMap<Stateful, Kinds>();

function schemaOf(stages: Stateful): GraphSchema {
  const { world, bodies, createSolver, islands } = stages;
  const { motion, models, inertias } = bodies.refresh();
  if (!knownKinds.has(stages)) knownKinds.set(stages, kindsOf(stages));
  return {
    shared: [world, bodies, motion, createSolver, islands.work, ...models, ...inertias],
    kinds: knownKinds.get(stages)!,
  };
}

function kindsOf({ world, bodies, createSolver, solverKinds, islands }: Stateful): Kinds {
  const blank = new Fixture(world, 0);
  // Tolerances go by the radius, and so does the number of steps that finding an impact takes.
  const hasItsRadius = ({ model, scale, boundingRadius }: Fixture): boolean =>
    Object.is(boundingRadius, bodies.boundingRadii[bodies.models.indexOf(model)] * scale);
  return {
    PairCache: kind(PairCache, {
      omit: ['sweeps', 'places'],
      revive: (cache) => cache.reindex(),
    }),
    Fixture: kind(Fixture, { create: () => new Fixture(world, 0), isSound: hasItsRadius }),
    SolverBody: kind(SolverBody, {
      omit: ['slot', 'fixture'],
      revive: (solverBody) => (solverBody.fixture = solverBody.fixtures[0]),
      create: () => new SolverBody([]),
    }),
    Pair: kind(Pair, { omit: ['event'], create: () => new Pair(blank, blank) }),

    Links: kind(Links),
    Link: kind(Link, { create: () => new Link(blank.ref, blank, blank) }),
    Compounds: kind(Compounds),
    Compound: kind(Compound),
    Inertia: kind(Inertia, {
      save: ({ layout }) => copyData(layout),
      create: (layout) => new Inertia(layout as MassDistribution),
    }),

    Islands: kind(Islands),
    Island: kind(Island, {
      omit: ['event', 'successor'],
      create: () => new Island(0, islands.work, createSolver),
    }),
    Sleep: kind(Sleep),
    Mark: kind(Mark),
    Piles: kind(Piles, { omit: ['spares'] }),
    Pile: kind(Pile, { omit: ['spheres'], create: () => new Pile() }),

    DirectSolver: kind(DirectSolver, { create: () => new DirectSolver(Island.prototype) }),
    LargeIslandSolver: kind(LargeIslandSolver),
    Patch: kind(Patch, { omit: ['a', 'b'], create: () => new Patch() }),
    Points: kind(Points, { create: () => new Points(), isSound: holdsItsCount }),
    ContactPoint: kind(ContactPoint, { omit: POINT_SCRATCH, create: () => new ContactPoint() }),

    ...solverKinds,
  };
}

/** Points go back to a pool that all worlds share, so a false one would spoil the others. */
function holdsItsCount({ items, count }: Points): boolean {
  const held = items.slice(0, count);
  return new Set(held).size === count && held.every((point) => point instanceof ContactPoint);
}
