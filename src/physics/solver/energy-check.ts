import { vec3, writeVec3, ZERO } from '../../math/vector';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import { pushWithDrag } from '../flight/fly';
import type { Cluster } from './cluster';

const before = new State();
const after = new State();
const ground = new State();
const push = { force: vec3.create(), torque: vec3.create() };
const spare = vec3.create();

/**
 * Rapier keeps a contact's lever as it was when the step began, so a lopsided body that rocks on the
 * ground rocks ever harder. For a lone rocker, this runs the step and takes back what it gained.
 */
export function stepWithoutGain(cluster: Cluster, seconds: number): void {
  const [mover] = cluster.members;
  mover.stateAt(before, 0);
  pushWithDrag(push, mover.motion, mover.row, mover.rotor, seconds);
  cluster.step(seconds);
  mover.stateAt(after, 0);

  const energy = energyOf(mover, after);
  const gain = energy - energyOf(mover, before) - workDone(seconds);
  // Only turning is at fault, so a body that slides keeps its speed.
  const excess = Math.min(gain, turningEnergyOf(mover, after));
  if (!(excess > 0)) return;

  const kept = Math.sqrt(1 - excess / energy);
  writeVec3(
    mover.motion.velocity,
    mover.row,
    vec3.lerp(spare, ground.velocity, after.velocity, kept),
  );
  writeVec3(mover.motion.angularVelocity, mover.row, vec3.scale(spare, after.spin, kept));
}

/** Sets `ground`, which does no work in its own frame unless it turns. */
export function isLoneRocker({ members, supports, clock }: Cluster): boolean {
  if (members.length !== 1 || supports.length !== 1 || members[0].rotor.isCentered) return false;
  const [support] = supports;
  return vec3.exactEquals(support.stateAt(ground, clock).spin, ZERO);
}

function workDone(seconds: number): number {
  vec3.subtract(spare, after.center, before.center);
  const byForce = vec3.dot(push.force, vec3.scaleAndAdd(spare, spare, ground.velocity, -seconds));
  return byForce + (vec3.dot(push.torque, vec3.add(spare, before.spin, after.spin)) * seconds) / 2;
}

function energyOf(mover: Mover, state: State): number {
  const squaredSpeed = vec3.squaredDistance(state.velocity, ground.velocity);
  return (mover.mass * squaredSpeed) / 2 + turningEnergyOf(mover, state);
}

function turningEnergyOf({ rotor, mass, scale }: Mover, { spin, rotation }: State): number {
  return (mass * scale * scale * vec3.dot(spin, rotor.timesInertia(spare, spin, rotation))) / 2;
}
