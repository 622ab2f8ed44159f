import { childrenOf, rootOf } from '../../components/attached';
import { velocityOf } from '../../components/body';
import { Bolt } from '../../components/bolt';
import { Transform } from '../../components/transform';
import {
  color,
  defineComponent,
  defineList,
  number,
  optional,
  TICK_SECONDS,
  vector,
} from '../../ecs';
import type { Entity, EntityOrRef, ListRow, World } from '../../ecs';
import { EMPTY_PREFAB } from '../../ecs/prefab';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { rotationBetween } from '../../math/rotation';
import { NOSE, quat, readVec3, vec3, writeVec3 } from '../../math/vector';
import { sweep } from '../../physics/queries';
import { Lifetime } from './lifetime';
import { lintWeapon } from './lint';
import { exitOf, hitOnOwnShip, Outboard } from './own-ship';
import { strike } from './strike';
import { aim, AUTOMATIC, cooled, discharge, gunnerOf, MOUNT_STATE } from './trigger';
import { MUZZLE, SHOOTER_STATE, SWIVEL, Trigger } from './trigger';

/** The guns on an entity. */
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
    swivel: SWIVEL,
    automatic: AUTOMATIC,
    color: color({ default: '#ff5030', doc: 'Of its shots.' }),
  },
  state: {
    ...MOUNT_STATE,
    inboardAt: optional(
      vector({ unit: 'm', doc: 'A `position` that has proved to be inside the hull.' }),
    ),
  },
  lint: lintWeapon,
});

type GunRow = ListRow<typeof Gun>;

export function fireGuns(world: World): void {
  const mounts = world.query(Gun);
  if (mounts.length === 0) return;

  const { first, count } = world.readColumns(Gun);
  const { cooldown, automatic } = world.rowColumns(Gun);
  const { firing } = world.readColumns(Trigger);
  for (const mount of mounts) {
    const gunner = gunnerOf(world, mount);
    const isPulled = world.has(gunner, Trigger) && firing[gunner] === 1;
    for (let index = 0; index < count[mount]; index++) {
      const row = first[mount] + index;
      cooldown[row] = cooled(cooldown[row]);
      if (cooldown[row] <= 0 && (isPulled || automatic[row] === 1))
        fire(world, mount, world.rows(mount, Gun)[index]);
    }
  }
}

function fire(world: World, ship: Entity, gun: GunRow): void {
  const muzzle = discharge(world, ship, gun, 'gun');
  const direction = aim(world, ship, muzzle, gun.speed, gun.swivel);
  vec3.scaleAndAdd(direction, direction, world.random.inUnitSphere(vec3.create()), gun.spread);
  vec3.normalize(direction, direction);

  const velocity = vec3.scaleAndAdd(vec3.create(), muzzle.velocity, direction, gun.speed);
  const { position, shooter, team } = muzzle;
  const rotation = rotationBetween(quat.create(), NOSE, direction);
  const shot = world.spawn(EMPTY_PREFAB);
  world.add(shot, Transform, { position, rotation });
  world.add(shot, Shot, { velocity, damage: gun.damage, shooter, team });
  world.add(shot, Lifetime, { seconds: gun.range / gun.speed });
  world.add(shot, Bolt, { color: gun.color });
  const exit = exitFor(world, ship, gun, position);
  if (exit !== rootOf(world, ship)) world.add(shot, Outboard, { exit });
}

/** Finding the exit is half of what a shot costs. A muzzle in the ship's own body stays in it. */
function exitFor(world: World, mount: Entity, gun: GunRow, muzzle: vec3): Entity | undefined {
  const { position, inboardAt } = gun;
  const isRoot = rootOf(world, mount) === mount;
  if (isRoot && inboardAt && vec3.exactEquals(inboardAt, position)) return mount;

  const exit = exitOf(world, mount, muzzle);
  if (isRoot && exit === mount && childrenOf(world, mount).length === 0) gun.inboardAt = position;
  return exit;
}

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
  const shots = world.query(Shot);
  if (shots.length === 0) return;

  const { velocity, shooter } = world.columns(Shot);
  const path = {
    position: vec3.create(),
    velocity: vec3.create(),
    start: -TICK_SECONDS,
    seconds: TICK_SECONDS,
  };
  const options: { ignore?: EntityOrRef } = {};
  const way = { from: path.position, to: vec3.create() };

  for (const shot of shots) {
    if (world.isNew(shot)) continue;
    const { position } = world.columns(Transform, shot);
    readVec3(path.position, position, shot);
    readVec3(path.velocity, velocity, shot);
    writeVec3(position, shot, vec3.scaleAndAdd(way.to, path.position, path.velocity, TICK_SECONDS));

    options.ignore = shooter[shot];
    const own = hitOnOwnShip(world, shot, shooter[shot], way);
    path.seconds = (own?.share ?? 1) * TICK_SECONDS;
    const other = sweep(world, path, options);
    if (other) {
      // The spot that was hit has moved on with its body since.
      const drift = velocityOf(world, other.entity);
      vec3.scaleAndAdd(other.point, other.point, drift, TICK_SECONDS - other.time);
    }

    const hit = other ?? own;
    if (!hit) continue;
    strike(world, 'shot', world.get(shot, Shot), hit);
    world.destroy(shot);
  }
}
