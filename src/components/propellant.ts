import { defineComponent, number, TICK_SECONDS, type Entity, type World } from '../ecs';
import { readVec3, vec3, writeVec3 } from '../math/vector';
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
});

/** Runs `drive`, and keeps as much of the push that it gives the body as the tank can pay for. */
export function burnPropellantFor(world: World, body: Entity, drive: () => void): void {
  const hasTank = (): boolean => world.has(body, Propellant) && world.has(body, RigidBody);
  if (!hasTank()) return drive();

  const [forceBefore, torqueBefore] = pushOn(world, body);
  drive();
  if (!hasTank()) return;

  const [force, torque] = pushOn(world, body);
  const fuel = world.get(body, Propellant);
  const left = Math.max(0, fuel.impulse - fuel.used);
  const wanted = vec3.distance(force, forceBefore) * TICK_SECONDS;
  // The caller reports a force that is not finite, and undoes it.
  if (!Number.isFinite(wanted)) return;
  fuel.used = wanted < left ? fuel.used + wanted : Math.max(fuel.used, fuel.impulse);
  if (wanted < left) return;

  const share = left > 0 ? left / wanted : 0;
  const columns = world.columns(RigidBody, body);
  writeVec3(columns.force, body, vec3.lerp(force, forceBefore, force, share));
  writeVec3(columns.torque, body, vec3.lerp(torque, torqueBefore, torque, share));
}

function pushOn(world: World, body: Entity): [force: vec3, torque: vec3] {
  const { force, torque } = world.readColumns(RigidBody);
  return [readVec3(vec3.create(), force, body), readVec3(vec3.create(), torque, body)];
}
