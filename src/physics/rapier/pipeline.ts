import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { ORIGIN } from './proxy';

/** Steps a Rapier world. `world.step` would also look for soft bodies, and make a new gravity. */
export class Pipeline {
  readonly events = new RAPIER.EventQueue(true);

  private readonly noGravity = RAPIER.VectorOps.intoRaw(ORIGIN);
  private readonly hooks: RAPIER.PhysicsHooks;

  /** For colliders that ask for it, Rapier leaves alone every pair that fails `isSolved`. */
  constructor(
    private readonly world: RAPIER.World,
    isSolved: (collider: number, other: number) => boolean,
  ) {
    this.hooks = {
      filterContactPair: (one, other) =>
        isSolved(one, other) ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null,
      filterIntersectionPair: () => false,
    };
  }

  step(): void {
    const { world, hooks } = this;
    world.physicsPipeline.raw.stepWithEvents(
      this.noGravity,
      world.integrationParameters.raw,
      world.islands.raw,
      world.broadPhase.raw,
      world.narrowPhase.raw,
      world.bodies.raw,
      world.colliders.raw,
      world.softBodies.raw,
      world.impulseJoints.raw,
      world.multibodyJoints.raw,
      world.ccdSolver.raw,
      this.events.raw,
      hooks,
      hooks.filterContactPair,
      hooks.filterIntersectionPair,
    );
  }

  dispose(): void {
    this.noGravity.free();
    this.events.free();
  }
}
