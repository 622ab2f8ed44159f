/** Keeps one body's impossible numbers from spreading to the others. */
import { DYNAMIC, RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import { Fault } from '../ecs/events';
import type { Motion } from './flight/motion';

/** Multiplying a few larger numbers would overflow. */
const ABSURD = 1e60;

const RATES = ['velocity', 'angularVelocity', 'force', 'torque'] as const;

/** Reports a body whose numbers cannot be flown, and puts it at rest with usable ones. */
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
