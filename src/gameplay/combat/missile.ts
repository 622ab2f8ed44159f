import { rootOf } from '../../components/attached';
import { wholeOf } from '../../components/body';
import { defineComponent, entity, number } from '../../ecs';
import type { Entity, EntityRef, World } from '../../ecs';
import { lintMissile } from './lint';
import { SHOOTER_STATE } from './trigger';

/** Makes a body home on a target. */
export const Missile = defineComponent({
  tag: 'Missile',
  doc: 'Makes a body home on a target, and explode on whatever it touches or when its fuel is gone.',
  fields: {
    damage: number({ default: 60, min: 0, doc: 'Points that it takes off what it hits.' }),
    acceleration: number({ default: 100, above: 0, unit: 'm/s²', doc: 'Of its engine.' }),
    fuel: number({ default: 6, above: 0, unit: 's', doc: 'How long the engine has left.' }),
    target: entity({ doc: 'What it follows. A launcher sets this to its lock.' }),
  },
  state: SHOOTER_STATE,
  lint: lintMissile,
});

export function missilesAfter(world: World, target: Entity): Entity[] {
  const targets = world.readColumns(Missile).target;
  const wanted = world.refer(target);
  const found: Entity[] = [];
  for (const missile of world.query(Missile)) if (targets[missile] === wanted) found.push(missile);
  return found;
}

/** True if `other` is a missile, or part of one, that the body's ship has launched. */
export function isOwnMissile(world: World, body: EntityRef, other: EntityRef): boolean {
  if (world.resolve(body) === undefined || world.resolve(other) === undefined) return false;
  const missile = wholeOf(world, other);
  if (!world.has(missile, Missile)) return false;
  return world.get(missile, Missile).shooter === world.refer(rootOf(world, body));
}
