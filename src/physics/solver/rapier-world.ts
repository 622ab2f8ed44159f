import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { vec3 } from '../../math/vector';
import { pairInRapier } from '../contacts/heap';
import type { Pair } from '../contacts/pair';
import type { Part } from '../contacts/part';
import { ORIGIN } from './rapier-shapes';
import { Frame } from './frame';

/** In length units. Rapier says that a contact has begun at this gap, and its own 2 cm is too early. */
const PREDICTION = 0.005;

/** How hard Rapier works at a step, and how stiff that lets its contacts be. */
export interface Effort {
  readonly substeps: number;
  readonly iterations: number;
  readonly hertz: number;
}

/** A Rapier world with no gravity of its own, and the frame that it stands for. */
export class RapierWorld {
  readonly world = new RAPIER.World({ ...ORIGIN });
  readonly frame = new Frame();
  /** By the handle of each of their colliders. */
  readonly parts = new Map<number, Part>();
  readonly events = new RAPIER.EventQueue(true);

  /** For colliders that ask for it: Rapier leaves alone every pair that is not held. */
  private readonly hooks: RAPIER.PhysicsHooks = {
    filterContactPair: (one, other) => {
      const isHeld = this.pairOf(one, other)?.isHeld;
      return isHeld ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null;
    },
    filterIntersectionPair: () => false,
  };

  private readonly noGravity = RAPIER.VectorOps.intoRaw(ORIGIN);
  /** What Rapier's pipeline steps. */
  private readonly state = [
    this.noGravity,
    this.world.integrationParameters.raw,
    this.world.islands.raw,
    this.world.broadPhase.raw,
    this.world.narrowPhase.raw,
    this.world.bodies.raw,
    this.world.colliders.raw,
    this.world.softBodies.raw,
    this.world.impulseJoints.raw,
    this.world.multibodyJoints.raw,
    this.world.ccdSolver.raw,
  ] as const;

  constructor() {
    this.world.integrationParameters.normalizedPredictionDistance = PREDICTION;
    // Times of impact are found before Rapier is asked.
    this.world.maxCcdSubsteps = 0;
  }

  pairOf(collider: number, other: number): Pair | undefined {
    const [a, b] = [this.parts.get(collider), this.parts.get(other)];
    return a && b && pairInRapier(a, b);
  }

  /** Unless `isHeard`, Rapier neither asks the hooks nor sends events, which is cheaper. */
  step(seconds: number, effort: Effort, isHeard: boolean): void {
    const { world, frame } = this;
    world.numSolverIterations = effort.substeps;
    world.numInternalPgsIterations = effort.iterations;
    world.integrationParameters.contact_natural_frequency = effort.hertz;
    world.timestep = seconds * frame.timeScale;
    world.lengthUnit = frame.lengthUnit;
    this.runPipeline(isHeard);
    vec3.scaleAndAdd(frame.origin, frame.origin, frame.velocity, seconds);
  }

  /** What two colliders did to each other along their normals in the last step, in N·s. */
  impulseBetween(collider: number, other: number): number {
    let sum = 0;
    this.world.narrowPhase.contactPair(collider, other, this.world.bodies, (manifold) => {
      for (let i = 0; i < manifold.numContacts(); i++) sum += manifold.contactImpulse(i);
    });
    return sum * this.frame.massUnit * this.frame.timeScale;
  }

  free(): void {
    this.noGravity.free();
    this.events.free();
    this.world.free();
  }

  /** `world.step` would also go through every body looking for soft ones, and make a new gravity. */
  private runPipeline(isHeard: boolean): void {
    const { world, events, hooks } = this;
    const { raw } = world.physicsPipeline;
    if (!isHeard) return raw.step(...this.state);
    raw.stepWithEvents(
      ...this.state,
      events.raw,
      hooks,
      hooks.filterContactPair,
      hooks.filterIntersectionPair,
    );
  }
}
