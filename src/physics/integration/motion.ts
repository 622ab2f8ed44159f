/** The state that integration works on: a body's columns, and its inertia. */
import { DYNAMIC, RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { Fault } from '../../ecs/events';
import { transformPoint } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { NO_ROTATION, quat, readQuat, readVec3, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { MassDistribution } from '../../shapes/mass-properties';

/** The columns that integration works on: the world's own, or a spare row to try things on. */
export interface Motion {
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly scale: Float64Array;
  readonly type: Uint8Array;
  readonly mass: Float64Array;
  readonly drag: Float64Array;
  readonly angularDrag: Float64Array;
  readonly velocity: Float64Array;
  readonly angularVelocity: Float64Array;
  readonly force: Float64Array;
  readonly torque: Float64Array;
}

/** Good until the next spawn, which may replace the columns. */
export function motionOf(world: World): Motion {
  const { position, rotation, scale } = world.ownColumns(Transform);
  const body = world.ownColumns(RigidBody);
  return {
    position,
    rotation,
    scale,
    type: body.type,
    mass: body.mass,
    drag: body.drag,
    angularDrag: body.angularDrag,
    velocity: body.velocity,
    angularVelocity: body.angularVelocity,
    force: body.force,
    torque: body.torque,
  };
}

/** Columns with row 0 alone. */
export function createSpareMotion(): Motion {
  return {
    position: new Float64Array(3),
    rotation: Float64Array.of(0, 0, 0, 1),
    scale: Float64Array.of(1),
    type: new Uint8Array(1),
    mass: Float64Array.of(1),
    drag: new Float64Array(1),
    angularDrag: new Float64Array(1),
    velocity: new Float64Array(3),
    angularVelocity: new Float64Array(3),
    force: new Float64Array(3),
    torque: new Float64Array(3),
  };
}

export function copyToSpare(spare: Motion, source: Motion, row: number): void {
  spare.scale[0] = source.scale[row];
  spare.type[0] = source.type[row];
  spare.mass[0] = source.mass[row];
  spare.drag[0] = source.drag[row];
  spare.angularDrag[0] = source.angularDrag[row];
  for (let part = 0; part < 4; part++) spare.rotation[part] = source.rotation[4 * row + part];
  for (let axis = 0; axis < 3; axis++) {
    spare.position[axis] = source.position[3 * row + axis];
    spare.velocity[axis] = source.velocity[3 * row + axis];
    spare.angularVelocity[axis] = source.angularVelocity[3 * row + axis];
    spare.force[axis] = source.force[3 * row + axis];
    spare.torque[axis] = source.torque[3 * row + axis];
  }
}

export function halt(
  { velocity, angularVelocity }: Pick<Motion, 'velocity' | 'angularVelocity'>,
  row: number,
): void {
  for (let i = 3 * row; i < 3 * row + 3; i++) velocity[i] = angularVelocity[i] = 0;
}

export function isZero(column: Float64Array, row: number): boolean {
  return column[3 * row] === 0 && column[3 * row + 1] === 0 && column[3 * row + 2] === 0;
}

/** Moments or places that differ by less than this share are the same but for rounding. */
const ROUNDING = 1e-12;

const principal = quat.create();
const arm = new Float64Array(3);
const NO_ARM = new Float64Array(3);

/** How a layout of mass turns, worked out once for all the bodies that share it. */
export class Inertia {
  readonly center: Float64Array;
  readonly axes: Float64Array;
  readonly inverseAxes: Float64Array;
  /** The factors of Euler's equations: dωx/dt = euler[0]·ωy·ωz, and so on round the axes. */
  readonly euler: Float64Array;
  /** How much faster than the spin its axis can wander; at least 1. */
  readonly wobble: number;
  /** The most by which a free body's rate of spin can grow, since its energy stays. */
  readonly spinGain: number;
  /** With equal moments, the spin never changes by itself. */
  readonly isRound: boolean;
  readonly isCentered: boolean;
  /** True if the principal axes are the body's own, as in most symmetrical shapes. */
  readonly isAligned: boolean;
  /** The same centre of mass with no wobble, for a body that keeps its spin. */
  readonly steady: Inertia;

  constructor(readonly layout: MassDistribution) {
    const [x, y, z] = layout.unitInertia;
    this.center = Float64Array.from(layout.centerOfMass);
    // A rotation is multiplied by these and back in every tick, and must keep its length.
    this.axes = Float64Array.from(quat.normalize(principal, layout.inertiaAxes));
    this.inverseAxes = Float64Array.from(quat.conjugate(principal, principal));
    this.euler = Float64Array.of((y - z) / x, (z - x) / y, (x - y) / z);
    const strongest = Math.max(...this.euler.map(Math.abs));
    this.wobble = Math.max(1, strongest);
    this.spinGain = Math.sqrt(Math.max(x, y, z) / Math.min(x, y, z));
    this.isRound = strongest < ROUNDING;
    this.isCentered = vec3.length(this.center) < ROUNDING * Math.sqrt(x + y + z);
    this.isAligned = quat.exactEquals(layout.inertiaAxes, NO_ROTATION);
    this.steady = this.isRound ? this : new Inertia({ ...layout, unitInertia: [1, 1, 1] });
  }

  /** From a body's origin to its centre of mass, in world axes. Good until the next call. */
  armOf({ rotation, scale }: Motion, row: number): Float64Array {
    if (this.isCentered) return NO_ARM;

    const { center } = this;
    const qx = rotation[4 * row];
    const qy = rotation[4 * row + 1];
    const qz = rotation[4 * row + 2];
    const qw = rotation[4 * row + 3];
    const x = center[0] * scale[row];
    const y = center[1] * scale[row];
    const z = center[2] * scale[row];

    const tx = 2 * (qy * z - qz * y);
    const ty = 2 * (qz * x - qx * z);
    const tz = 2 * (qx * y - qy * x);
    arm[0] = x + qw * tx + qy * tz - qz * ty;
    arm[1] = y + qw * ty + qz * tx - qx * tz;
    arm[2] = z + qw * tz + qx * ty - qy * tx;
    return arm;
  }

  /** For one kilogram at scale 1, in world axes. */
  times(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
    unrotate(out, vector, quat.multiply(principal, rotation, this.layout.inertiaAxes));
    return rotate(out, vec3.multiply(out, out, this.layout.unitInertia), principal);
  }

  inverseTimes(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
    unrotate(out, vector, quat.multiply(principal, rotation, this.layout.inertiaAxes));
    return rotate(out, vec3.divide(out, out, this.layout.unitInertia), principal);
  }
}

const lever = vec3.create();

/** A body at one instant. */
export class BodyState {
  readonly position = vec3.create();
  readonly rotation = quat.create();
  /** Of mass. */
  readonly center = vec3.create();
  readonly velocity = vec3.create();
  readonly spin = vec3.create();

  read(motion: Motion, row: number, inertia: Inertia): this {
    readVec3(this.position, motion.position, row);
    readQuat(this.rotation, motion.rotation, row);
    readVec3(this.velocity, motion.velocity, row);
    readVec3(this.spin, motion.angularVelocity, row);
    if (inertia.isCentered) vec3.copy(this.center, this.position);
    else transformPoint(this.center, vec3.scale(lever, inertia.center, motion.scale[row]), this);
    return this;
  }

  velocityAt(out: vec3, point: ReadonlyVec3): vec3 {
    vec3.cross(lever, this.spin, vec3.subtract(lever, point, this.center));
    return vec3.add(out, this.velocity, lever);
  }
}

/** Multiplying a few larger numbers would overflow. */
const ABSURD = 1e60;

const RATES = ['velocity', 'angularVelocity', 'force', 'torque'] as const;

/** Reports a body with impossible numbers and stops it, before they spread to the others. */
export function repairIfBroken(world: World, motion: Motion, body: Entity): void {
  if (isSound(motion, body)) return;

  const broken: string[] = [];
  for (const component of [Transform, RigidBody]) {
    world.storage.table(component).forEachNumber(body, (column, index, key) => {
      const isSize = key === 'mass' || key === 'scale';
      if (Math.abs(column[index]) < ABSURD && (column[index] > 0 || !isSize)) return;
      broken.push(`${key} is ${column[index]}`);
      column[index] = isSize ? 1 : 0;
    });
  }
  for (const rate of RATES) motion[rate].fill(0, 3 * body, 3 * body + 3);
  if (!hasRotation(motion, body)) motion.rotation.set([0, 0, 0, 1], 4 * body);

  const name = world.nameOf(body);
  const who = name ? `"${name}"` : `unnamed entity ${body}`;
  const message = `${who} is stopped: its ${broken[0] ?? 'rotation is all zeros'}`;
  world.emit(Fault, { entity: world.refer(body), message });
}

function isSound(motion: Motion, body: Entity): boolean {
  const { position, velocity, angularVelocity, force, torque } = motion;
  let sum = motion.mass[body] + motion.scale[body] + motion.drag[body] + motion.angularDrag[body];
  for (let i = 3 * body; i < 3 * body + 3; i++) {
    sum += Math.abs(position[i]) + Math.abs(velocity[i]) + Math.abs(angularVelocity[i]);
    sum += Math.abs(force[i]) + Math.abs(torque[i]);
  }

  const hasMass = motion.mass[body] > 0 || motion.type[body] !== DYNAMIC;
  return sum < ABSURD && hasMass && motion.scale[body] > 0 && hasRotation(motion, body);
}

function hasRotation({ rotation }: Motion, body: Entity): boolean {
  let norm = 0;
  for (let i = 4 * body; i < 4 * body + 4; i++) norm += rotation[i] * rotation[i];
  return norm > 0 && norm < ABSURD;
}
