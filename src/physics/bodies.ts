import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { defineResource } from '../ecs';
import type { Entity, World } from '../ecs';
import { vec3 } from '../math/vector';
import { PhysicsModels } from '../shapes/physics-model';
import type { PhysicsModel } from '../shapes/physics-model';
import { motionOf } from './flight/motion';
import type { Motion } from './flight/motion';
import { Rotor } from './flight/rotor';
import { Leeway } from './leeway';

/** Further than any level reaches. It stands in for a plane's infinity, which spoils arithmetic. */
export const ENDLESS = 1e14;

/** A world's bodies, as the loops over all of them want them. `refresh` follows spawns. */
export class Bodies {
  motion!: Motion;
  model!: Readonly<Int32Array>;
  readonly leeway: Leeway;

  /** These three go by model. */
  readonly models: readonly PhysicsModel[];
  readonly rotors: Rotor[] = [];
  /** The radius about a body's origin that holds it however it turns about its centre of mass. */
  readonly reaches: number[] = [];

  constructor(private readonly world: World) {
    this.models = world.resource(PhysicsModels);
    this.leeway = new Leeway(world);
    this.refresh();
  }

  get all(): Uint32Array {
    return this.world.query(RigidBody, Collider);
  }

  refresh(): this {
    const { world } = this;
    const isCurrent =
      this.motion?.position === world.readColumns(Transform).position &&
      this.motion.velocity === world.readColumns(RigidBody).velocity;
    if (!isCurrent) this.motion = motionOf(world);
    this.model = world.readColumns(Collider).model;

    while (this.rotors.length < this.models.length) {
      const model = this.models[this.rotors.length];
      this.rotors.push(new Rotor(model));
      this.reaches.push(Math.min(model.radius + 2 * vec3.length(model.centerOfMass), ENDLESS));
    }
    return this;
  }

  reachOf(body: Entity): number {
    return this.reaches[this.model[body]] * this.motion.scale[body];
  }

  modelOf(body: Entity): PhysicsModel {
    return this.models[this.model[body]];
  }

  rotorOf(body: Entity): Rotor {
    return this.rotors[this.model[body]];
  }
}

export const WorldBodies = defineResource({ create: (world) => new Bodies(world) });
