import { Gravity } from '../components/gravity';
import { LevelSettings } from '../components/level-settings';
import { DYNAMIC } from '../components/rigid-body';
import { positionOf, velocityOf } from '../components/body';
import { Transform } from '../components/transform';
import { defineResource, TICK_SECONDS } from '../ecs';
import type { Entity, World } from '../ecs';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Bodies } from './bodies';
import type { Motion } from './flight/motion';
import type { Rotor } from './flight/rotor';

interface Well {
  entity: Entity;
  position: vec3;
  strength: number;
  rangeSquared: number;
  /** Within its core, a well pulls as a ball of even density does. */
  coreCubed: number;
}

const UniformGravity = defineResource({
  create: (world) => Float64Array.from(world.setting(LevelSettings).gravity),
});

const HALF_TICK = TICK_SECONDS / 2;

/** The core is where an orbit would turn by a radian in less than this, which ticks cannot follow. */
const CORE_SECONDS = 3 * TICK_SECONDS;

const NO_ARM = new Float64Array(3);
const center = new Float64Array(3);
const pull = new Float64Array(3);

/** The acceleration of a body at a point. Pass a body as `ignore` to leave out its own well. */
export function gravityAt(
  world: World,
  point: ReadonlyVec3,
  ignore?: Entity,
  out = vec3.create(),
): vec3 {
  center.set(point);
  pull.set(world.resource(UniformGravity));
  for (const well of wellsAfter(world, 0)) {
    if (well.entity !== ignore) addPull(well);
  }
  return vec3.copy(out, pull);
}

/**
 * Adds each dynamic body's weight to its force. Taking the pull half way through the tick makes
 * flight a leapfrog step, under which orbits neither grow nor shrink.
 */
export function addWeights(world: World, bodies: Bodies): void {
  const uniform = world.resource(UniformGravity);
  const wells = wellsAfter(world, HALF_TICK);
  if (wells.length === 0 && vec3.exactEquals(uniform, ZERO)) return;

  const { all, motion } = bodies;
  const { force, mass, type } = motion;
  for (let index = 0; index < all.length; index++) {
    const body = all[index] | 0;
    if (type[body] !== DYNAMIC) continue;

    pull[0] = uniform[0];
    pull[1] = uniform[1];
    pull[2] = uniform[2];
    if (wells.length > 0) findMidTickCenter(motion, body, bodies.rotorOf(body));
    for (let well = 0; well < wells.length; well++) {
      if (wells[well].entity !== body) addPull(wells[well]);
    }
    force[3 * body] += mass[body] * pull[0];
    force[3 * body + 1] += mass[body] * pull[1];
    force[3 * body + 2] += mass[body] * pull[2];
  }
}

function findMidTickCenter(motion: Motion, body: Entity, rotor: Rotor): void {
  const { position, velocity } = motion;
  const arm = rotor.isCentered ? NO_ARM : rotor.armOf(motion, body);
  center[0] = position[3 * body] + velocity[3 * body] * HALF_TICK + arm[0];
  center[1] = position[3 * body + 1] + velocity[3 * body + 1] * HALF_TICK + arm[1];
  center[2] = position[3 * body + 2] + velocity[3 * body + 2] * HALF_TICK + arm[2];
}

function wellsAfter(world: World, seconds: number): Well[] {
  return Array.from(world.query(Gravity, Transform), (entity) => {
    const { strength, actionRadius = Infinity } = world.get(entity, Gravity);
    const position = positionOf(world, entity);
    vec3.scaleAndAdd(position, position, velocityOf(world, entity), seconds);
    const coreCubed = Math.abs(strength) * CORE_SECONDS * CORE_SECONDS;
    return { entity, position, strength, rangeSquared: actionRadius * actionRadius, coreCubed };
  });
}

/** Adds to `pull` that of a well at `center`. */
function addPull({ position, strength, rangeSquared, coreCubed }: Well): void {
  const x = position[0] - center[0];
  const y = position[1] - center[1];
  const z = position[2] - center[2];
  const squared = x * x + y * y + z * z;
  if (!(squared > 0 && squared <= rangeSquared)) return;

  const factor = strength / Math.max(squared * Math.sqrt(squared), coreCubed);
  pull[0] += x * factor;
  pull[1] += y * factor;
  pull[2] += z * factor;
}
