import { SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { createPose } from '../../math/pose';
import { readQuat, readVec3, vec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { isZero } from '../flight/motion';
import { coreOf } from '../geometry/core';
import { Solid } from '../geometry/solid';
import { Gap, measureSolids } from '../geometry/solid-distance';
import { GROWTH, ROW } from '../search/spheres';
import { writeSweep } from '../search/sweep';
import { isBall } from './pair';

/** A share of a body's reach that is well above the gap at which shapes count as touching. */
const GRAZE = 1e-3;

const sweep = new Float64Array(ROW);

/** One body of a pair, at the start of the tick. */
class Flyer {
  readonly pose = createPose();
  readonly solid = new Solid();
  readonly velocity = vec3.create();
  /** How far its surface can get within the tick, leaving its velocity aside. */
  wander = NaN;

  read(bodies: Bodies, body: Entity): void {
    const { position, rotation, velocity } = bodies.motion;
    readVec3(this.pose.position, position, body);
    readQuat(this.pose.rotation, rotation, body);
    readVec3(this.velocity, velocity, body);
    writeSweep(sweep, 0, bodies, body);
    this.wander = sweep[GROWTH] * TICK_SECONDS;
    this.addSwing(bodies, body);
  }

  private addSwing(bodies: Bodies, body: Entity): void {
    const { angularVelocity, scale } = bodies.motion;
    const model = bodies.modelOf(body);
    const reach = bodies.reachOf(body);
    const arm = isBall(model) ? reach - coreOf(model.shapes[0]).radius * scale[body] : reach;
    const angle = vec3.length(readVec3(spare, angularVelocity, body)) * TICK_SECONDS;
    // A spin can grow as its axis wanders, but no faster than this.
    const greatest = angle / Math.max(0, 1 - angle * bodies.rotorOf(body).wobble);
    this.wander += greatest * arm + GRAZE * Math.min(reach, 10);
  }
}

const one = new Flyer();
const other = new Flyer();
const gap = new Gap();
const spare = vec3.create();

/**
 * True if a plane parts two freely flying bodies throughout the tick. That settles most pairs of
 * rocks, with nothing kept from one tick to the next.
 */
export function staysSeparated(
  bodies: Bodies,
  response: Readonly<Uint8Array>,
  a: Entity,
  b: Entity,
): boolean {
  const { scale, torque } = bodies.motion;
  // Two simple bodies meet with their bounding spheres.
  if (response[a] === SIMPLE && response[b] === SIMPLE) return false;
  if (!isZero(torque, a) || !isZero(torque, b)) return false;

  one.read(bodies, a);
  other.read(bodies, b);
  for (const shape of bodies.modelOf(a).shapes) {
    one.solid.place(shape, one.pose, scale[a]);
    for (const otherShape of bodies.modelOf(b).shapes) {
      other.solid.place(otherShape, other.pose, scale[b]);
      if (!solidsStayApart()) return false;
    }
  }
  return true;
}

function solidsStayApart(): boolean {
  if (one.solid.shape.kind === 'triangles' || other.solid.shape.kind === 'triangles') return false;

  const wander = one.wander + other.wander;
  vec3.subtract(spare, one.velocity, other.velocity);
  gap.limit = vec3.length(spare) * TICK_SECONDS + wander;
  measureSolids(gap, one.solid, other.solid);
  return gap.distance > Math.max(0, vec3.dot(spare, gap.normal)) * TICK_SECONDS + wander;
}
