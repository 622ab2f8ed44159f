import { SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { unrotate } from '../../math/rotation';
import { quat, readQuat, readVec3, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { coreOf } from '../geometry/core';
import { GROWTH, ROW } from '../search/spheres';
import { marginOf, writeSweep } from '../search/sweep';

/** Allows for a spin that grows as its axis wanders, and for a surface across the origin. */
const SWING = 4;

const sweep = new Float64Array(ROW);
const line = vec3.create();
const rotation = quat.create();
const inBody = vec3.create();
const inShape = vec3.create();
const one = vec3.create();
const other = vec3.create();

/**
 * True if a plane across the line between two freely flying bodies parts them throughout the tick.
 * That settles most pairs of rocks for far less than measuring their gap.
 */
export function staysSeparated(
  bodies: Bodies,
  response: Uint8Array,
  a: Entity,
  b: Entity,
): boolean {
  // Two simple bodies meet with their bounding spheres.
  if (response[a] === SIMPLE && response[b] === SIMPLE) return false;

  const { position, velocity } = bodies.motion;
  vec3.subtract(line, readVec3(other, position, b), readVec3(one, position, a));
  const distance = vec3.length(line);
  vec3.normalize(line, line);
  vec3.subtract(one, readVec3(one, velocity, a), readVec3(other, velocity, b));
  const approach = Math.max(0, vec3.dot(one, line)) * TICK_SECONDS;

  const advanceOfA = advanceOf(bodies, a, line);
  const advanceOfB = advanceOf(bodies, b, vec3.negate(line, line));
  return distance > 0 && advanceOfA + advanceOfB + approach < distance;
}

/** How far along a direction a body's surface can get in the tick, leaving its velocity aside. */
function advanceOf(bodies: Bodies, body: Entity, direction: ReadonlyVec3): number {
  const { motion } = bodies;
  if (!vec3.exactEquals(readVec3(one, motion.torque, body), ZERO)) return Infinity;

  unrotate(inBody, direction, readQuat(rotation, motion.rotation, body));
  let extent = -Infinity;
  for (const shape of bodies.modelOf(body).shapes) {
    if (shape.kind === 'plane' || shape.kind === 'triangles') return Infinity;
    const core = coreOf(shape);
    core.furthestPoint(one, unrotate(inShape, inBody, shape.rotation));
    const along = vec3.dot(shape.position, inBody) + vec3.dot(one, inShape) + core.radius;
    extent = Math.max(extent, along);
  }

  const reach = bodies.reachOf(body);
  const spin = vec3.length(readVec3(one, motion.angularVelocity, body));
  writeSweep(sweep, 0, bodies, body);
  const speed = sweep[GROWTH] + SWING * spin * bodies.rotorOf(body).wobble * reach;
  return extent * motion.scale[body] + speed * TICK_SECONDS + marginOf(reach) / 2;
}
