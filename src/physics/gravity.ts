import { Gravity } from '../components/gravity';
import { LevelSettings } from '../components/level-settings';
import { DYNAMIC } from '../components/rigid-body';
import { positionOf, velocityOf } from '../components/body';
import { Transform } from '../components/transform';
import { defineResource, TICK_SECONDS } from '../ecs';
import type { Entity, World } from '../ecs';
import { rotate } from '../math/rotation';
import { quat, readQuat, vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Bodies } from './bodies';

interface Well {
  entity: Entity;
  position: vec3;
  strength: number;
  rangeSquared: number;
}

const UniformGravity = defineResource({ create: (world) => world.setting(LevelSettings).gravity });

const center = vec3.create();
const pull = vec3.create();
const rotation = quat.create();

/** The acceleration of a body at a point. Pass a body as `ignore` to leave out its own well. */
export function gravityAt(
  world: World,
  point: ReadonlyVec3,
  ignore?: Entity,
  out = vec3.create(),
): vec3 {
  vec3.copy(out, world.resource(UniformGravity));
  for (const well of wellsAfter(world, 0)) {
    if (well.entity !== ignore) addPull(out, well, point);
  }
  return out;
}

/**
 * Adds each dynamic body's weight to its force. Taking the pull half way through the tick makes
 * flight a leapfrog step, under which orbits neither grow nor shrink.
 */
export function addWeights(world: World, bodies: Bodies): void {
  const uniform = world.resource(UniformGravity);
  const wells = wellsAfter(world, TICK_SECONDS / 2);
  if (wells.length === 0 && vec3.exactEquals(uniform, ZERO)) return;

  const { all, motion } = bodies;
  for (let index = 0; index < all.length; index++) {
    const body = all[index];
    if (motion.type[body] !== DYNAMIC) continue;

    vec3.copy(pull, uniform);
    if (wells.length > 0) findMidTickCenter(bodies, body);
    for (let well = 0; well < wells.length; well++) {
      if (wells[well].entity !== body) addPull(pull, wells[well], center);
    }
    for (let axis = 0; axis < 3; axis++) {
      motion.force[3 * body + axis] += motion.mass[body] * pull[axis];
    }
  }
}

function findMidTickCenter(bodies: Bodies, body: Entity): void {
  const { position, velocity, scale } = bodies.motion;
  const { layout, isCentered } = bodies.rotorOf(body);
  if (isCentered) vec3.zero(center);
  else rotate(center, layout.centerOfMass, readQuat(rotation, bodies.motion.rotation, body));

  for (let axis = 0; axis < 3; axis++) {
    const origin = position[3 * body + axis] + (velocity[3 * body + axis] * TICK_SECONDS) / 2;
    center[axis] = origin + center[axis] * scale[body];
  }
}

function wellsAfter(world: World, seconds: number): Well[] {
  return Array.from(world.query(Gravity, Transform), (entity) => {
    const { strength, actionRadius = Infinity } = world.get(entity, Gravity);
    const position = positionOf(world, entity);
    vec3.scaleAndAdd(position, position, velocityOf(world, entity), seconds);
    return { entity, position, strength, rangeSquared: actionRadius * actionRadius };
  });
}

function addPull(out: vec3, { position, strength, rangeSquared }: Well, point: ReadonlyVec3): void {
  const x = position[0] - point[0];
  const y = position[1] - point[1];
  const z = position[2] - point[2];
  const squared = x * x + y * y + z * z;
  if (!(squared > 0 && squared <= rangeSquared)) return;

  const factor = strength / (squared * Math.sqrt(squared));
  out[0] += x * factor;
  out[1] += y * factor;
  out[2] += z * factor;
}
