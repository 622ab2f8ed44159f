/** What a HUD may know of a fight. Reading it changes nothing. */
import { parentOf, rootOf } from '../../components/attached';
import { positionOf } from '../../components/body';
import { Nameplate } from '../../components/nameplate';
import type { Entity, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { mainWeaponOf, missilesLeft } from './armament';
import { sight } from './gunnery';
import { Health } from './health';
import { Laser } from './laser';
import { missilesAfter } from './missile';
import { Shield, shieldLeft, shieldsOver } from './shield';
import { isInView, subsystemsOf } from './subsystems';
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
  /** What a subsystem is called. */
  readonly label?: string;
  /** The outermost shield that covers it. */
  readonly shield?: HealthView;
  /** The other subsystems of its ship that face the viewer. */
  readonly subsystems: readonly Entity[];
}

export interface CombatView {
  readonly lock?: LockView;
  /** Missing if the ship has no launcher. */
  readonly missiles?: number;
  /** Of its first laser that can overheat. */
  readonly laser?: { readonly heat: number; readonly isOverheated: boolean };
  /** The missiles that are after the ship. */
  readonly incoming: readonly Entity[];
}

export function healthOf(world: World, entity: Entity): HealthView | undefined {
  if (!world.has(entity, Health)) return undefined;
  const { points, damage, lastHitTime } = world.get(entity, Health);
  return { points: points - damage, max: points, lastHitTime };
}

export function shieldOf(world: World, entity: Entity): HealthView | undefined {
  if (!world.has(entity, Shield)) return undefined;
  const { points, lastHitTime } = world.get(entity, Shield);
  return { points: shieldLeft(world, entity), max: points, lastHitTime };
}

/** Everyone who has a team. */
export function combatants(world: World): Uint32Array {
  return world.query(Team);
}

export function combatView(world: World, ship: Entity): CombatView {
  const lock = lockOf(world, ship);
  return {
    lock: lock === undefined ? undefined : viewLock(world, ship, lock),
    missiles: missilesLeft(world, ship),
    laser: world.rows(ship, Laser).find(({ duration }) => duration !== undefined),
    incoming: missilesAfter(world, ship),
  };
}

function viewLock(world: World, ship: Entity, entity: Entity): LockView {
  const sighting = sight(world, ship, entity);
  const { range, closingSpeed } = sighting;
  const [shielded] = shieldsOver(world, entity);
  const view = {
    entity,
    range,
    closingSpeed,
    label: parentOf(world, entity) === undefined ? undefined : labelOf(world, entity),
    shield: shielded === undefined ? undefined : shieldOf(world, shielded),
    subsystems: subsystemsOf(world, rootOf(world, entity)).filter(
      (part) => part !== entity && isInView(world, ship, part),
    ),
  };
  const gun = mainWeaponOf(world, ship);
  const lead = gun && sighting.lead(gun.speed);
  if (!lead) return { ...view, inRange: false };

  const inRange = vec3.length(lead) <= gun.range;
  return { ...view, inRange, leadPoint: vec3.add(lead, lead, positionOf(world, ship)) };
}

function labelOf(world: World, part: Entity): string {
  const text = world.has(part, Nameplate) && world.get(part, Nameplate).text;
  return text || world.nameOf(part) || 'Subsystem';
}
