import { velocityOf } from '../../components/body';
import { Transform } from '../../components/transform';
import { defineComponent, number, TICK_SECONDS, vector } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { readVec3, vec3, writeVec3 } from '../../math/vector';
import { sweep } from '../../physics/queries';
import { SHOOTER_STATE, strike } from './health';

export const Shot = defineComponent({
  tag: 'Shot',
  doc: 'A point in straight flight. It is no body: it pushes nothing, and nothing pulls it.',
  authored: false,
  fields: {
    velocity: vector({ unit: 'm/s', doc: 'In world axes.' }),
    damage: number({ default: 0, min: 0, doc: 'Points that it takes off what it hits.' }),
  },
  state: SHOOTER_STATE,
});

/** Follows each shot through the tick that physics has just moved the bodies through. */
export function flyShots(world: World): void {
  const { velocity, shooter } = world.columns(Shot);
  const path = {
    position: vec3.create(),
    velocity: vec3.create(),
    start: -TICK_SECONDS,
    seconds: TICK_SECONDS,
  };
  const options: { ignore?: Entity } = {};
  const end = vec3.create();

  for (const shot of world.query(Shot)) {
    if (world.isNew(shot)) continue;
    const { position } = world.columns(Transform, shot);
    readVec3(path.position, position, shot);
    readVec3(path.velocity, velocity, shot);
    writeVec3(position, shot, vec3.scaleAndAdd(end, path.position, path.velocity, TICK_SECONDS));

    options.ignore = world.resolve(shooter[shot]);
    const hit = sweep(world, path, options);
    if (!hit) continue;

    // The spot that was hit has moved on with its body since.
    const drift = velocityOf(world, hit.entity);
    vec3.scaleAndAdd(hit.point, hit.point, drift, TICK_SECONDS - hit.time);
    strike(world, world.get(shot, Shot), hit);
    world.destroy(shot);
  }
}
