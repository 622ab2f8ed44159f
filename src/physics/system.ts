/** One tick of physics, stage by stage. */
import { Attached } from '../components/attached';
import { defineResource, type System, type World } from '../ecs';
import { Bodies, BODY } from './bodies';
import { BroadPhase } from './broad-phase/broad-phase';
import { DirtyBodies } from './broad-phase/dirty-bodies';
import { advanceChildren, launchChildren, listParts, moveChildren } from './children';
import { passOnForces, rescaleChildren } from './children';
import type { ContactSolver, Island } from './contact-graph';
import { prepareMeshes } from './geometry/triangles';
import { kickKinematicOrbits } from './gravity';
import { FreeBodies } from './integration/free-bodies';
import { Islands } from './islands/islands';
import { Piles } from './islands/piles';
import { Sleep } from './islands/sleep';
import { Joints } from './joints/joints';
import { PairCache } from './narrow-phase/pair-cache';
import { RAPIER_KINDS } from './rapier/kinds';
import { RapierSolver } from './rapier/solver';
import {
  checkPhysics,
  hashPhysics,
  restorePhysics,
  savePhysics,
  VERSION,
  type SavedPhysics,
} from './snapshot';
import { LargeIslandSolver } from './solver/large-island';
import { DirectSolver } from './solver/solver';
import { reviewContacts, ToiSolver } from './time-of-impact';
import { Weights } from './weights/weights';

function createSolver(island: Island): ContactSolver {
  if (!island.isLarge) return new DirectSolver(island);
  return new LargeIslandSolver(island, new RapierSolver(island));
}

/** The stages of one world's physics, with what each keeps from tick to tick. */
class Stages {
  readonly bodies: Bodies;
  readonly weights: Weights;
  readonly broadPhase: BroadPhase;
  readonly dirtyBodies: DirtyBodies;
  readonly pairCache: PairCache;
  readonly createSolver = createSolver;
  readonly solverKinds = RAPIER_KINDS;
  readonly islands = new Islands(createSolver);
  readonly piles = new Piles();
  readonly sleep: Sleep;
  readonly toiSolver: ToiSolver;
  readonly joints: Joints;
  readonly freeBodies: FreeBodies;

  constructor(readonly world: World) {
    const bodies = (this.bodies = new Bodies(world));
    const pairCache = (this.pairCache = new PairCache(world, bodies));
    this.weights = new Weights(world, bodies);
    this.broadPhase = new BroadPhase(world, bodies, (body) => pairCache.islandOf(body));
    this.dirtyBodies = new DirtyBodies(world, bodies, this.broadPhase);
    this.sleep = new Sleep(pairCache, this.islands);
    this.toiSolver = new ToiSolver(world, pairCache, this.islands, this.sleep, this.broadPhase);
    this.joints = new Joints(world, bodies, pairCache);
    this.freeBodies = new FreeBodies(world, bodies);
  }
}

export const WorldPhysics = defineResource<Stages, SavedPhysics>({
  name: 'Physics',
  create: (world) => new Stages(world),
  save: savePhysics,
  restore(stages, saved) {
    restorePhysics(stages, saved);
    stages.broadPhase.jump();
  },
  fits(saved, world): boolean {
    if (saved.version !== VERSION) return false;
    checkPhysics(world.resource(WorldPhysics), saved);
    return true;
  },
  hash: hashPhysics,
  dispose({ bodies, dirtyBodies, islands }) {
    bodies.slack.dispose();
    dirtyBodies.dispose();
    islands.dispose();
  },
});

export const physics: System = {
  name: 'physics',

  start(world) {
    const { bodies, joints } = world.resource(WorldPhysics);
    prepareMeshes(bodies.models);
    joints.review();
    moveChildren(world);
    joints.start(listParts(world));
  },

  update(world) {
    const stages = world.resource(WorldPhysics);
    const { bodies, broadPhase, pairCache, islands, piles, sleep } = stages;
    const { weights, toiSolver, joints, freeBodies } = stages;

    // Take up gravity, and whatever has been written since the last tick.
    joints.review();
    if (kickKinematicOrbits(world)) moveChildren(world);
    const parts = listParts(world);
    rescaleChildren(world);
    launchChildren(world);
    passOnForces(world, bodies.refresh(), parts);
    bodies.beginTick();
    const isGravityEverywhere = weights.add();
    pairCache.refreshFixtures();
    joints.gather(parts);
    sleep.wakeDisturbed();

    // Broad phase: the pairs whose bounding spheres meet, but for those within a pile.
    islands.beginTick();
    piles.settle(islands.all, world.tick);
    broadPhase.listPairs(piles.all);
    pairCache.rememberSweeps();
    joints.compounds.pairSwinging(broadPhase);

    // Narrow phase: those whose shapes may touch, and the contacts that have ended.
    pairCache.refreshPairs(broadPhase);
    reviewContacts(pairCache);

    // Islands: the bodies that are linked, or whose contacts last.
    sleep.wakeSolved();
    islands.regroup(pairCache, piles.all, joints.links.all);

    // Time of impact: impulses and the islands' steps, in order of time.
    toiSolver.run();
    sleep.endTick();
    joints.compounds.scatter();

    // Integration of every other body, and then the children.
    freeBodies.run(pairCache.fixtures, isGravityEverywhere);
    advanceChildren(world);
    joints.endTick();

    prepareForQueries(world, stages);
    if (kickKinematicOrbits(world)) moveChildren(world);
  },
};

/** Tells the broad phase of the bodies that a joint, an island or a parent has steered. */
function prepareForQueries(world: World, { broadPhase, dirtyBodies, pairCache }: Stages): void {
  for (const { offset, solverBody, entity } of pairCache.fixtures) {
    if (offset || (solverBody.island && !solverBody.isAsleep)) broadPhase.markMoved(entity);
  }
  for (const child of world.query(Attached, ...BODY)) broadPhase.markMoved(child);
  broadPhase.endTick();
  dirtyBodies.clear();
}
