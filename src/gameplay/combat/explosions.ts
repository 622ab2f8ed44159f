import { rootOf } from '../../components/attached';
import { positionOf, radiusOf, spawnAt, velocityOf } from '../../components/body';
import { Collider } from '../../components/collider';
import { Explosion } from '../../components/effect-events';
import { Transform } from '../../components/transform';
import { defineList, Destroyed, integer, range, reference } from '../../ecs';
import type { Entity, ListRow, World } from '../../ecs';
import { eventsOfType } from '../../ecs/events';
import { quat, vec3 } from '../../math/vector';
import { pointAlong } from '../../steering';
import { Health, isWrecked } from './health';
import { Missile } from './missile';

/** The pieces that an entity leaves when it explodes. */
export const Debris = defineList({
  tag: 'Debris',
  doc: 'Pieces that fly apart when the entity explodes. They last unless their prefab has a `Lifetime`.',
  authored: true,
  fields: {
    prefab: reference({ of: 'Prefab', doc: 'One piece.' }),
    count: integer({ default: 5, min: 1, max: 100, doc: 'How many.' }),
    speed: range({
      default: [8, 20],
      min: 0,
      unit: 'm/s',
      doc: 'Outwards, added to its velocity.',
    }),
    spin: range({ default: [30, 200], min: 0, unit: 'deg/s', doc: 'About a random axis.' }),
  },
});

/** Sees also what this tick's weapons destroyed, which `world.events` would show a tick too late. */
export function explode(world: World): void {
  for (const event of eventsOfType(world.eventLog.thisTick, Destroyed)) {
    const wreck = world.resolve(event.entity);
    if (wreck === undefined || !isExplosive(world, wreck)) continue;

    world.emit(Explosion, {
      entity: event.entity,
      position: positionOf(world, wreck),
      velocity: velocityOf(world, wreck),
      radius: blastRadiusOf(world, wreck),
    });
    for (const debris of world.rows(wreck, Debris)) scatter(world, wreck, debris);
  }
}

function isExplosive(world: World, wreck: Entity): boolean {
  if (isWrecked(world, wreck) || world.has(wreck, Missile)) return true;
  if (world.has(wreck, Health) && isWrecked(world, rootOf(world, wreck))) return true;
  return world.has(wreck, Collider) && world.get(wreck, Collider).response === 'explode';
}

function blastRadiusOf(world: World, wreck: Entity): number {
  const radius = radiusOf(world, wreck);
  return radius > 0 && radius < Infinity ? radius : world.get(wreck, Transform).scale;
}

function scatter(world: World, wreck: Entity, debris: ListRow<typeof Debris>): void {
  const { random } = world;
  const prefab = world.prefabs.get(debris.prefab)!;
  const [center, drift] = [positionOf(world, wreck), velocityOf(world, wreck)];
  for (let piece = 0; piece < debris.count; piece++) {
    const outwards = random.direction(vec3.create());
    const axis = random.direction(vec3.create());
    const rotation = random.rotation(quat.create());
    const speed = random.between(debris.speed[0], debris.speed[1]);
    spawnAt(world, prefab, {
      position: pointAlong(center, outwards, blastRadiusOf(world, wreck) / 2),
      rotation,
      velocity: pointAlong(drift, outwards, speed),
      angularVelocity: vec3.scale(axis, axis, random.between(debris.spin[0], debris.spin[1])),
    });
  }
}
