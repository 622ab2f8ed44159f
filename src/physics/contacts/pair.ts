import { EXPLODE, SENSOR, SIMPLE } from '../../components/collider';
import { STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Appointment } from './agenda';
import type { Part } from './part';

/** What happens when two bodies touch. */
export type PairKind = 'none' | 'sensor' | 'simple' | 'explode' | 'physical';

/** How far Rapier's 32 bits can misplace a body's surface, as a share of its radius. */
const TREMBLE = 5e-7;

/** Two bodies whose bounding spheres are near each other. */
export class Pair {
  kind: PairKind = 'none';
  /** True from the collision event until they part. */
  isTouching = false;
  /** True if Rapier keeps them apart, which is for contact that lasts. */
  isHeld = false;
  /** True if Rapier also finds when they touch, which is for slow pairs in a crowd. */
  isInCrowd = false;
  /** True while nothing but Rapier follows them, which is for pairs in a heap. */
  isShelved = false;
  /** How many pairs of their shapes Rapier says are touching, in a crowd. */
  touchingShapes = 0;
  /** Slow touches since they last parted. */
  nudges = 0;
  /** Touches in this tick, and those of them that came without their parting first. */
  touches = 0;
  rattles = 0;
  /** The last tick in which the search found them near. */
  seenAt = 0;
  appointment: Appointment | undefined = undefined;

  /** The reach of the smaller body, which the distances below go by. */
  size = NaN;
  /** A gap as small as this is a touch. */
  tolerance = NaN;
  /** A contact ends at this gap, so that a trembling one is not reported again and again. */
  partingGap = NaN;
  /** How far they can move into each other and still be pushed back the way they came. */
  safeDepth = NaN;

  private constructor(
    readonly a: Part,
    readonly b: Part,
  ) {}

  /** Makes a pair, and adds it to both bodies' lists. */
  static between(one: Part, other: Part): Pair {
    const pair = one.entity < other.entity ? new Pair(one, other) : new Pair(other, one);
    one.addPair(pair);
    other.addPair(pair);
    return pair;
  }

  refresh(tick: number): void {
    const kind = kindOf(this.a, this.b);
    if (kind !== this.kind) this.part();
    this.kind = kind;
    this.touches = this.rattles = 0;
    this.seenAt = tick;
    this.setDistances();
  }

  shelve(): void {
    this.kind = 'physical';
    this.isShelved = this.isInCrowd = this.isHeld = true;
    this.setDistances();
  }

  part(): void {
    this.isTouching = this.isHeld = this.isInCrowd = false;
    this.touchingShapes = this.nudges = 0;
  }

  other(part: Part): Part {
    return part === this.a ? this.b : this.a;
  }

  private setDistances(): void {
    const { a, b } = this;
    const { motion, row } = a.mover;
    let far = 0;
    for (let i = 3 * row; i < 3 * row + 3; i++) {
      far += Math.abs(motion.position[i]) + Math.abs(motion.velocity[i]) * TICK_SECONDS;
    }
    const larger = Math.max(a.model.radius * a.scale, b.model.radius * b.scale);
    const tremble = larger < Infinity ? TREMBLE * larger : 0;

    this.size = Math.min(a.reach, b.reach);
    this.tolerance =
      this.kind === 'simple' ? 1e-12 * (a.reach + b.reach) : 1e-4 * Math.min(this.size, 10);
    // Positions are rounded by this much.
    this.tolerance += 2 * Number.EPSILON * far;
    this.partingGap = 0.004 * Math.min(this.size, 5) + 4 * this.tolerance + tremble;
    this.safeDepth = Math.min(
      (a.model.thickness * a.scale + b.model.thickness * b.scale) / 2,
      this.size,
    );
  }
}

function kindOf(a: Part, b: Part): PairKind {
  const shareLayers = (a.layers & b.collidesWith) !== 0 && (b.layers & a.collidesWith) !== 0;
  if (!shareLayers || a.mover === b.mover || a.carrier === b.carrier) return 'none';
  if (a.type === STATIC && b.type === STATIC) return 'none';
  if (a.response === SENSOR || b.response === SENSOR) return 'sensor';
  if (a.response === EXPLODE || b.response === EXPLODE) return 'explode';
  if (!a.mover.isFree && !b.mover.isFree) return 'none';

  const haveBounds = a.model.radius + b.model.radius < Infinity;
  return a.response === SIMPLE && b.response === SIMPLE && haveBounds ? 'simple' : 'physical';
}

export function isBall({ shapes }: PhysicsModel): boolean {
  return shapes.length === 1 && shapes[0].kind === 'sphere';
}
