/** What a HUD may know of a fight. Reading it changes nothing. */
import { positionOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { Gun } from './gun';
import { sight } from './gunnery';
import { Health } from './health';
import { Launcher, missilesLeft } from './launcher';
import { missilesAfter } from './missile';
import { Team } from './team';
import { lockOf } from './trigger';

export { stanceOf } from './team';
export type { Stance } from './team';

export interface HealthView {
  readonly points: number;
  readonly max: number;
  readonly lastHitTime: number;
}

export interface LockView {
  readonly entity: Entity;
  readonly range: number;
  readonly closingSpeed: number;
  /** Where to put the nose for the first gun to hit. */
  readonly leadPoint?: vec3;
  readonly inRange: boolean;
}

export interface CombatView {
  readonly lock?: LockView;
  /** Missing if the ship has no launcher. */
  readonly missiles?: number;
  /** The missiles that are after the ship. */
  readonly incoming: readonly Entity[];
}

export function healthOf(world: World, entity: Entity): HealthView | undefined {
  if (!world.has(entity, Health)) return undefined;
  const { points, damage, lastHitTime } = world.get(entity, Health);
  return { points: points - damage, max: points, lastHitTime };
}

/** Everyone who has a team. */
export function combatants(world: World): Uint32Array {
  return world.query(Team);
}

export function combatView(world: World, ship: Entity): CombatView {
  const lock = lockOf(world, ship);
  return {
    lock: lock === undefined ? undefined : viewLock(world, ship, lock),
    missiles: world.has(ship, Launcher) ? missilesLeft(world, ship) : undefined,
    incoming: missilesAfter(world, ship),
  };
}

function viewLock(world: World, ship: Entity, entity: Entity): LockView {
  const sighting = sight(world, ship, entity);
  const { range, closingSpeed } = sighting;
  const gun = world.rows(ship, Gun).at(0);
  const lead = gun && sighting.lead(gun.speed);
  if (!lead) return { entity, range, closingSpeed, inRange: false };

  const inRange = vec3.length(lead) <= gun.range;
  const leadPoint = vec3.add(lead, lead, positionOf(world, ship));
  return { entity, range, closingSpeed, inRange, leadPoint };
}
