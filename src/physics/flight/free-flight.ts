import { defineResource, TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { WorldBodies } from '../bodies';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { drift } from './drift';
import { fly } from './fly';
import { chooseGaits, GENERAL, STANDING } from './gait';
import { isZero } from './motion';

/** Moves the bodies that are near no other. */
export class FreeFlight {
  private readonly bodies: Bodies;
  /** By body. */
  private gaits = new Uint8Array(0);

  constructor(private readonly world: World) {
    this.bodies = world.resource(WorldBodies);
  }

  /** Flies every body but those in `moved` through the tick, and clears all forces. */
  run(moved: readonly { entity: Entity }[], hasWeights: boolean): void {
    const { bodies } = this;
    const { motion, leeway } = bodies;
    this.updateGaits(moved);

    // Gravity aside, a body that has been pushed has no leeway.
    let hasForces = hasWeights;
    const { items, length } = leeway.spent;
    for (let index = 0; index < length; index++) {
      const body = items[index];
      if (this.gaits[body] === GENERAL) this.flyOne(body);
      else if (this.gaits[body] !== STANDING) hasForces ||= !isZero(motion.force, body);
    }
    drift(bodies.all, this.gaits, bodies, hasForces);

    motion.force.fill(0);
    motion.torque.fill(0);
  }

  private updateGaits(moved: readonly { entity: Entity }[]): void {
    const { leeway } = this.bodies;
    // Growing leaves every body's leeway spent, so no gait is lost.
    if (this.gaits.length < leeway.left.length) this.gaits = new Uint8Array(leeway.left.length);

    chooseGaits(this.gaits, this.bodies);
    for (const { entity } of moved) {
      this.gaits[entity] = STANDING;
      leeway.revoke(entity);
    }
  }

  private flyOne(body: Entity): void {
    const { motion, leeway } = this.bodies;
    const isFinite = fly(motion, body, this.bodies.rotorOf(body), TICK_SECONDS);
    if (!isFinite) repairIfBroken(this.world, motion, body);
    leeway.revoke(body);
  }
}

export const WorldFlight = defineResource({ create: (world) => new FreeFlight(world) });
