/** The part of a `Fixture` that knows nothing of its neighbours. */
import type { Collider } from '../../components/collider';
import type { Columns, Entity } from '../../ecs';
import { composePoses, createPose, transformPoint } from '../../math/pose';
import type { Pose, ReadonlyPose } from '../../math/pose';
import { fromRotationVector, rotate } from '../../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Bodies } from '../bodies';
import type { BodyState } from '../integration/motion';

export type ColliderColumns = Columns<typeof Collider.fields & typeof Collider.state>;

/** How a part moves on its whole in this tick, in the solver body's axes. */
export interface Drift {
  /** Of the part's origin. */
  readonly velocity: vec3;
  readonly spin: vec3;
}

const drifted = createPose();
const lever = vec3.create();
const turning = vec3.create();

/** A body's shapes and surface as of this tick, and their place on what they move with. */
export class ColliderState {
  model!: PhysicsModel;
  scale = NaN;
  boundingRadius = NaN;
  type = 0;
  response = 0;
  restitution = NaN;
  friction = NaN;
  layers = 0;
  collidesWith = 0;
  root: Entity = 0;

  /** Its pose in its solver body's axes at the start of the tick, if it is in a compound. */
  offset: Pose | undefined = undefined;
  drift: Drift | undefined = undefined;

  constructor(readonly entity: Entity) {}

  /** Its pose when its solver body has this one, at a time within the tick. */
  poseIn(whole: ReadonlyPose, out: Pose, time = 0): ReadonlyPose {
    const { offset, drift } = this;
    if (!offset) return whole;
    if (!drift) return composePoses(out, whole, offset);

    vec3.scaleAndAdd(drifted.position, offset.position, drift.velocity, time);
    fromRotationVector(drifted.rotation, vec3.scale(turning, drift.spin, time));
    quat.multiply(drifted.rotation, drifted.rotation, offset.rotation);
    return composePoses(out, whole, drifted);
  }

  /** The velocity of one of its points, when its solver body has this state. */
  velocityIn(out: vec3, whole: BodyState, point: ReadonlyVec3): vec3 {
    whole.velocityAt(out, point);
    return this.drift ? this.addDrift(out, whole, point, 1) : out;
  }

  spinIn(out: vec3, { spin, rotation }: BodyState): vec3 {
    if (!this.drift) return vec3.copy(out, spin);
    return vec3.add(out, spin, rotate(out, this.drift.spin, rotation));
  }

  /** Adds a multiple of the velocity that its own motion on the whole gives to a point. */
  addDrift(out: vec3, whole: ReadonlyPose, point: ReadonlyVec3, factor: number): vec3 {
    const { offset, drift } = this;
    if (!drift) return out;
    vec3.subtract(lever, point, transformPoint(lever, offset!.position, whole));
    vec3.cross(lever, rotate(turning, drift.spin, whole.rotation), lever);
    vec3.add(lever, lever, rotate(turning, drift.velocity, whole.rotation));
    return vec3.scaleAndAdd(out, out, lever, factor);
  }

  /** The most speed that this gives to its surface. */
  get driftSpeed(): number {
    const { drift, boundingRadius } = this;
    return drift ? vec3.length(drift.velocity) + vec3.length(drift.spin) * boundingRadius : 0;
  }

  /** Gives true if its shapes or their surface have changed. */
  protected readCollider(bodies: Bodies, colliders: ColliderColumns): boolean {
    const { entity } = this;
    const { scale, type } = bodies.motion;
    this.layers = colliders.layers[entity];
    this.collidesWith = colliders.collidesWith[entity];
    const isAsBefore =
      this.model === bodies.modelOf(entity) &&
      this.scale === scale[entity] &&
      this.type === type[entity] &&
      this.response === colliders.response[entity] &&
      this.restitution === colliders.restitution[entity] &&
      this.friction === colliders.friction[entity];
    if (isAsBefore) return false;

    this.model = bodies.modelOf(entity);
    this.scale = scale[entity];
    this.boundingRadius = bodies.boundingRadiusOf(entity);
    this.type = type[entity];
    this.response = colliders.response[entity];
    this.restitution = colliders.restitution[entity];
    this.friction = colliders.friction[entity];
    return true;
  }
}

export function isBall({ shapes }: PhysicsModel): boolean {
  return shapes.length === 1 && shapes[0].kind === 'sphere';
}
