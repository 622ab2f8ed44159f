import { defineComponent, number, TICK_SECONDS, type Entity, type World } from '../ecs';
import { readVec3, vec3, writeVec3, type ReadonlyVec3 } from '../math/vector';
import { RigidBody } from './rigid-body';

/** A ship's tank. It has `impulse - used` left. */
export const Propellant = defineComponent({
  tag: 'Propellant',
  doc: "A tank that the thrust of the body's own controllers uses up. Once it is empty, they neither push nor turn it.",
  fields: {
    impulse: number({
      above: 0,
      unit: 'N·s',
      doc: 'What a full tank gives: thrust × seconds, or mass × the total change of speed.',
    }),
    used: number({ default: 0, min: 0, unit: 'N·s', doc: 'Gone so far. Set it to 0 to refuel.' }),
  },
  onControlled(world, body, before): void {
    if (before.isOf(RigidBody))
      payForPush(world, body, before.columns.force, before.columns.torque);
  },
});

const push = vec3.create();

/** Keeps as much of the push that a controller has added as the tank can pay for. */
function payForPush(
  world: World,
  body: Entity,
  forceBefore: ReadonlyVec3,
  torqueBefore: ReadonlyVec3,
): void {
  // This also brings both into the backup, if the controller left one alone.
  const { force, torque } = world.columns(RigidBody, body);
  const fuel = world.get(body, Propellant);
  const left = Math.max(0, fuel.impulse - fuel.used);
  const wanted = vec3.distance(readVec3(push, force, body), forceBefore) * TICK_SECONDS;
  // Other code has left a NaN in the force, which physics will repair.
  if (Number.isNaN(wanted)) return;
  fuel.used = wanted < left ? fuel.used + wanted : Math.max(fuel.used, fuel.impulse);
  if (wanted < left) return;

  const share = left > 0 ? left / wanted : 0;
  writeVec3(force, body, vec3.lerp(push, forceBefore, readVec3(push, force, body), share));
  writeVec3(torque, body, vec3.lerp(push, torqueBefore, readVec3(push, torque, body), share));
}
