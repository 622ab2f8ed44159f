import { toLocal } from '../../components/body';
import { ShotFired } from '../../components/effect-events';
import {
  color,
  defineList,
  flag,
  integer,
  number,
  optional,
  TICK_SECONDS,
  vector,
} from '../../ecs';
import type { Entity, ListRow, World } from '../../ecs';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { rayCast } from '../../physics/queries';
import { lintWeapon } from './lint';
import { exitOf } from './own-ship';
import { strike, strikeQuietly } from './strike';
import { aim, AUTOMATIC, gunnerOf, MUZZLE, muzzleOf, SWIVEL, triggerOf } from './trigger';

/** The beam weapons on an entity. */
export const Laser = defineList({
  tag: 'Laser',
  doc: 'A beam along the nose, which fires with the guns and harms the first body in its way at once.',
  authored: true,
  fields: {
    position: MUZZLE,
    range: number({ default: 500, above: 0, unit: 'm', doc: 'How far it reaches.' }),
    damage: number({ default: 30, min: 0, unit: '1/s', doc: 'Points that it takes off.' }),
    duration: optional(
      number({ above: 0, unit: 's', doc: 'How long it can fire from cold, if not for ever.' }),
    ),
    cooling: number({ default: 2, above: 0, unit: 's', doc: 'From overheated to cold.' }),
    swivel: SWIVEL,
    automatic: AUTOMATIC,
    color: color({ default: '#ff5030', doc: 'Of the beam.' }),
    width: number({ default: 0.6, above: 0, unit: 'm', viewOnly: true, doc: 'As it is drawn.' }),
  },
  state: {
    heat: number({ default: 0, doc: 'From 0 to 1.' }),
    isOverheated: flag({ doc: 'Whether it must get cold before it fires again.' }),
    ticksLit: integer({ default: 0, doc: 'How long it has been firing; 0 while it is not.' }),
    direction: vector({ viewOnly: true, doc: "Of the beam, in the entity's axes." }),
    length: number({ default: 0, unit: 'm', viewOnly: true, doc: 'Of the beam.' }),
  },
  lint: lintWeapon,
});

type LaserRow = ListRow<typeof Laser>;

/** A beam harms in every tick, but sparks and sounds at that rate would only be noise. */
const TICKS_PER_HIT_EVENT = TICKS_PER_SECOND / 10;
const TICKS_PER_FIRED_EVENT = TICKS_PER_SECOND / 2;
/** Shares of a tick do not add up to exactly 1. */
const ROUNDING = 1e-9;

export function fireLasers(world: World): void {
  for (const mount of world.query(Laser)) {
    const { firing } = triggerOf(world, gunnerOf(world, mount));
    for (const laser of world.rows(mount, Laser)) {
      if ((firing || laser.automatic) && !laser.isOverheated) shine(world, mount, laser);
      else cool(laser);
    }
  }
}

function shine(world: World, mount: Entity, laser: LaserRow): void {
  const muzzle = muzzleOf(world, mount, laser.position);
  const { position, velocity, shooter, team } = muzzle;
  const direction = aim(world, mount, muzzle, Infinity, laser.swivel);
  const ray = { origin: position, direction, maxDistance: laser.range };
  const hit = rayCast(world, ray, { ignore: exitOf(world, mount, position) });
  laser.direction = toLocal(world, mount, direction);
  laser.length = hit?.distance ?? laser.range;

  if (laser.ticksLit % TICKS_PER_FIRED_EVENT === 0) {
    world.emit(ShotFired, { entity: shooter, position, velocity, weapon: 'laser' });
  }
  const land = laser.ticksLit % TICKS_PER_HIT_EVENT === 0 ? strike : strikeQuietly;
  if (hit) land(world, 'laser', { shooter, team, damage: laser.damage * TICK_SECONDS }, hit);

  laser.ticksLit++;
  laser.heat = Math.min(1, laser.heat + TICK_SECONDS / (laser.duration ?? Infinity));
  laser.isOverheated = laser.heat > 1 - ROUNDING;
}

function cool(laser: LaserRow): void {
  laser.ticksLit = 0;
  laser.heat = Math.max(0, laser.heat - TICK_SECONDS / laser.cooling);
  if (laser.heat < ROUNDING) laser.isOverheated = false;
}
