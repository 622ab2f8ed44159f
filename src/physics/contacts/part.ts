import { rootOf } from '../../components/attached';
import type { Collider } from '../../components/collider';
import { KINEMATIC, STATIC } from '../../components/rigid-body';
import type { Columns, Entity, EntityRef, World } from '../../ecs';
import { composePoses } from '../../math/pose';
import type { Pose, ReadonlyPose } from '../../math/pose';
import { readVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { halt } from '../flight/motion';
import type { Heap } from './heap';
import { Mover } from './mover';
import type { Pair } from './pair';

type ColliderColumns = Columns<typeof Collider.fields & typeof Collider.state>;

/** From this reach on, 32 bits place a body's surface too coarsely to stand on. */
const IMMENSE_REACH = 1000;
/** What a body does to one of this many times its mass is lost in rounding. */
const IMMENSE_MASS = 1e10;

/** A body that is near another, or on a joint, with what its contacts need to know about it. */
export class Part {
  readonly ref: EntityRef;
  pairs: Pair[] = [];
  /** How many of them are not shelved. */
  watchedPairs = 0;
  mover = new Mover([this]);
  /** Its pose in its mover's axes, if it is on a joint. */
  offset: Pose | undefined = undefined;
  heap: Heap | undefined = undefined;
  /** False once the roster has dropped it, when its cluster may still list it from the last tick. */
  isListed = true;

  model!: PhysicsModel;
  scale = NaN;
  reach = NaN;
  type = 0;
  response = 0;
  restitution = NaN;
  friction = NaN;
  layers = 0;
  collidesWith = 0;
  carrier: Entity = 0;

  constructor(
    world: World,
    readonly entity: Entity,
  ) {
    this.ref = world.refer(entity);
  }

  /** Takes up whatever controllers have written since the last tick. */
  refresh(world: World, bodies: Bodies, colliders: ColliderColumns): void {
    const { entity, mover } = this;
    const { motion } = bodies;
    repairIfBroken(world, motion, entity);
    if (motion.type[entity] === STATIC) halt(motion, entity);

    const isAsBefore =
      this.model === bodies.modelOf(entity) &&
      this.scale === motion.scale[entity] &&
      this.type === motion.type[entity] &&
      this.response === colliders.response[entity] &&
      this.restitution === colliders.restitution[entity] &&
      this.friction === colliders.friction[entity];
    if (!isAsBefore) this.takeForm(bodies, colliders);

    this.layers = colliders.layers[entity];
    this.collidesWith = colliders.collidesWith[entity];
    // Only a kinematic body can be riding.
    this.carrier = this.type === KINEMATIC ? rootOf(world, entity) : entity;
    mover.clock = 0;
    if (!this.offset) this.moveAlone(bodies);
  }

  compareWithNeighbours(): void {
    const { mover } = this;
    const isImmense = this.reach > IMMENSE_REACH && !this.offset && !canBeMoved(this);
    if (isImmense !== mover.isImmense) mover.revision++;
    mover.isImmense = isImmense;
  }

  /** Makes its mover work on the body's own row. */
  moveAlone(bodies: Bodies): void {
    const { mover, entity } = this;
    mover.motion = bodies.motion;
    mover.row = entity;
    mover.rotor = bodies.rotorOf(entity);
    readVec3(mover.searchedVelocity, bodies.motion.velocity, entity);
  }

  /** Its pose when its mover has this one. */
  poseIn(mover: ReadonlyPose, spare: Pose): ReadonlyPose {
    return this.offset ? composePoses(spare, mover, this.offset) : mover;
  }

  addPair(pair: Pair): void {
    // Most bodies never have a second, and a first `push` makes room for seventeen.
    if (this.pairs.length === 0) this.pairs = [pair];
    else this.pairs.push(pair);
  }

  pairWith(other: Part): Pair | undefined {
    const { pairs } = this.pairs.length < other.pairs.length ? this : other;
    for (const pair of pairs) {
      if (pair.a === this ? pair.b === other : pair.a === other && pair.b === this) return pair;
    }
    return undefined;
  }

  private takeForm(bodies: Bodies, colliders: ColliderColumns): void {
    const { entity } = this;
    this.model = bodies.modelOf(entity);
    this.scale = bodies.motion.scale[entity];
    this.reach = bodies.reachOf(entity);
    this.type = bodies.motion.type[entity];
    this.response = colliders.response[entity];
    this.restitution = colliders.restitution[entity];
    this.friction = colliders.friction[entity];
    this.mover.revision++;
  }
}

function canBeMoved(part: Part): boolean {
  return part.pairs.some((pair) => {
    if (pair.kind === 'none' || pair.kind === 'sensor') return false;
    const { isFree, mass } = pair.other(part).mover;
    return !isFree || IMMENSE_MASS * mass > part.mover.mass;
  });
}
