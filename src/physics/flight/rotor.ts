import { rotate, unrotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { MassDistribution } from '../../shapes/mass-properties';
import type { Motion } from './motion';

/** Moments or places that differ by less than this share are the same but for rounding. */
const ROUNDING = 1e-12;

const principal = quat.create();
const arm = new Float64Array(3);
const NO_ARM = new Float64Array(3);

/** How a layout of mass turns, worked out once for all the bodies that share it. */
export class Rotor {
  readonly center: Float64Array;
  readonly axes: Float64Array;
  /** The factors of Euler's equations: dωx/dt = euler[0]·ωy·ωz, and so on round the axes. */
  readonly euler: Float64Array;
  /** How much faster than the spin its axis can wander; at least 1. */
  readonly wobble: number;
  /** With equal moments, the spin never changes by itself. */
  readonly isRound: boolean;
  readonly isCentered: boolean;
  /** The same centre of mass with no wobble, for a body that keeps its spin. */
  readonly steady: Rotor;

  constructor(readonly layout: MassDistribution) {
    const [x, y, z] = layout.unitInertia;
    this.center = Float64Array.from(layout.centerOfMass);
    this.axes = Float64Array.from(layout.inertiaAxes);
    this.euler = Float64Array.of((y - z) / x, (z - x) / y, (x - y) / z);
    const strongest = Math.max(...this.euler.map(Math.abs));
    this.wobble = Math.max(1, strongest);
    this.isRound = strongest < ROUNDING;
    this.isCentered = vec3.length(this.center) < ROUNDING * Math.sqrt(x + y + z);
    this.steady = this.isRound ? this : new Rotor({ ...layout, unitInertia: [1, 1, 1] });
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
  timesInertia(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
    unrotate(out, vector, quat.multiply(principal, rotation, this.layout.inertiaAxes));
    return rotate(out, vec3.multiply(out, out, this.layout.unitInertia), principal);
  }

  overInertia(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
    unrotate(out, vector, quat.multiply(principal, rotation, this.layout.inertiaAxes));
    return rotate(out, vec3.divide(out, out, this.layout.unitInertia), principal);
  }
}
