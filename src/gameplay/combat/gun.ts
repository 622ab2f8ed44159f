import { rootOf } from '../../components/attached';
import { noseOf, spawnAt } from '../../components/body';
import { Bolt } from '../../components/bolt';
import { color, defineList, flag, number, withComponent } from '../../ecs';
import type { Entity, ListRow, World } from '../../ecs';
import { EMPTY_PREFAB } from '../../ecs/prefab';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { angleBetween, rotationBetween } from '../../math/rotation';
import { NOSE, quat, vec3 } from '../../math/vector';
import { goalOn, leadPoint } from '../../steering';
import { Lifetime } from './lifetime';
import { coolDown, discharge, isReady, MOUNT_STATE, MUZZLE } from './mount';
import type { Muzzle } from './mount';
import { Shot } from './shots';
import { lockOf, triggerOf } from './trigger';

export const Gun = defineList({
  tag: 'Gun',
  doc: "Fires shots along the nose, which inherit the ship's velocity.",
  authored: true,
  fields: {
    position: MUZZLE,
    rate: number({ default: 5, above: 0, max: TICKS_PER_SECOND, unit: '1/s', doc: 'Of fire.' }),
    speed: number({ default: 500, above: 0, unit: 'm/s', doc: 'Of a shot, seen from the ship.' }),
    range: number({ default: 700, above: 0, unit: 'm', doc: 'How far a shot gets from the ship.' }),
    damage: number({ default: 10, min: 0, doc: 'Points that a hit takes off.' }),
    spread: number({ default: 0, min: 0, max: 45, unit: 'deg', doc: 'How far a shot may stray.' }),
    swivel: number({
      default: 0,
      min: 0,
      max: 180,
      unit: 'deg',
      doc: 'It aims at the locked target by itself when that takes no more of a turn than this.',
    }),
    automatic: flag({ doc: 'Fires all the time, with no trigger.' }),
    color: color({ default: '#ff5030', doc: 'Of its shots.' }),
  },
  state: MOUNT_STATE,
});

type GunRow = ListRow<typeof Gun>;

export function fireGuns(world: World): void {
  for (const ship of world.query(Gun)) {
    const { firing } = triggerOf(world, rootOf(world, ship));
    for (const gun of world.rows(ship, Gun)) {
      coolDown(gun);
      if (isReady(gun) && (firing || gun.automatic)) fire(world, ship, gun);
    }
  }
}

function fire(world: World, ship: Entity, gun: GunRow): void {
  const muzzle = discharge(world, ship, gun, 'gun');
  const direction = aim(world, ship, gun, muzzle);
  vec3.scaleAndAdd(direction, direction, world.random.inUnitSphere(vec3.create()), gun.spread);
  vec3.normalize(direction, direction);

  const velocity = vec3.scaleAndAdd(vec3.create(), muzzle.velocity, direction, gun.speed);
  let shot = withComponent(EMPTY_PREFAB, Shot, { ...muzzle, velocity, damage: gun.damage });
  shot = withComponent(shot, Lifetime, { seconds: gun.range / gun.speed });
  shot = withComponent(shot, Bolt, { color: vec3.clone(gun.color) });
  const rotation = rotationBetween(quat.create(), NOSE, direction);
  spawnAt(world, shot, { position: muzzle.position, rotation });
}

function aim(world: World, ship: Entity, gun: GunRow, muzzle: Muzzle): vec3 {
  const nose = noseOf(world, ship);
  const lock = lockOf(world, rootOf(world, ship));
  const point = lock === undefined ? undefined : leadPoint(muzzle, goalOn(world, lock), gun.speed);
  if (!point) return nose;

  const toLead = vec3.normalize(point, vec3.subtract(point, point, muzzle.position));
  return angleBetween(nose, toLead) <= gun.swivel ? toLead : nose;
}
