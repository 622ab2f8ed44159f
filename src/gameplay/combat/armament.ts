/** What a ship or a turret is armed with, for those who aim it. */
import { childrenOf } from '../../components/attached';
import type { Entity, World } from '../../ecs';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { Gun } from './gun';
import { Laser } from './laser';
import { Launcher } from './launcher';
import { withDescendants } from './nesting';
import { Trigger } from './trigger';

/** A missile has the time and the fuel to come round from within this range. */
export const MISSILE_RANGE = 700;

/** The weapon that a target is led for. */
export interface MainWeapon {
  /** The entity that has it. */
  readonly mount: Entity;
  readonly position: ReadonlyVec3;
  /** Infinite for a laser. */
  readonly speed: number;
  readonly range: number;
  readonly swivel: number;
}

/** The entity and the children that fire with its trigger, which those in a turret do not. */
function mountsOf(world: World, gunner: Entity): Entity[] {
  const mounts = [gunner];
  for (const child of childrenOf(world, gunner)) {
    if (!world.has(child, Trigger)) mounts.push(...mountsOf(world, child));
  }
  return mounts;
}

/** The first gun, or else the first laser. */
export function mainWeaponOf(world: World, gunner: Entity): MainWeapon | undefined {
  const mounts = mountsOf(world, gunner);
  return firstOf(world, mounts, Gun) ?? firstOf(world, mounts, Laser);
}

function firstOf(
  world: World,
  mounts: readonly Entity[],
  list: typeof Gun | typeof Laser,
): MainWeapon | undefined {
  const { first, count } = world.readColumns(list);
  const mount = mounts.find((each) => world.has(each, list) && count[each] > 0);
  if (mount === undefined) return undefined;

  const row = first[mount];
  const columns = world.rowColumns(list);
  return {
    mount,
    position: readVec3(vec3.create(), columns.position, row),
    speed: list === Gun ? world.rowColumns(Gun).speed[row] : Infinity,
    range: columns.range[row],
    swivel: columns.swivel[row],
  };
}

/** `undefined` with no launcher. */
export function missilesLeft(world: World, gunner: Entity): number | undefined {
  const launchers = mountsOf(world, gunner).flatMap((mount) => world.rows(mount, Launcher));
  return launchers.length === 0 ? undefined : launchers.reduce((sum, { ammo }) => sum + ammo, 0);
}

/** Turrets count. */
export function isArmed(world: World, ship: Entity): boolean {
  return withDescendants(world, ship).some(
    (each) =>
      world.has(each, Gun) ||
      world.has(each, Laser) ||
      world.rows(each, Launcher).some(({ ammo }) => ammo > 0),
  );
}
