/** What weapons have in common: a trigger, a muzzle, a swivel and a rate of fire. */
import { parentOf, rootOf } from '../../components/attached';
import { noseOf, poseOf } from '../../components/body';
import { ShotFired } from '../../components/effect-events';
import { Transform } from '../../components/transform';
import { defineComponent, entity, flag, number, text, TICK_SECONDS, vector } from '../../ecs';
import type { Entity, EntityOrRef, EntityRef, Row, World } from '../../ecs';
import { transformPoint } from '../../math/pose';
import { angleBetween } from '../../math/rotation';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { goalOn, leadPoint } from '../../steering';
import { carriedVelocityOf } from './nesting';
import { teamOf } from './team';

/** Players and pilots fire through this alone, so both are held to the weapons' own rates. */
export const Trigger = defineComponent({
  tag: 'Trigger',
  doc: "What a ship's weapons are told to do.",
  authored: false,
  state: {
    lock: entity({ doc: 'What guns swivel towards and missiles follow.' }),
    firing: flag({ doc: 'Fires the guns and lasers, for this tick.' }),
    launching: flag({ doc: 'Launches a missile, for this tick.' }),
  },
});

/** What a ship's weapons are told to do. Set `firing` or `launching` in each tick that they should, and `lock` to a reference. */
export function triggerOf(world: World, ship: EntityOrRef): Row<typeof Trigger.state> {
  if (!world.has(ship, Trigger)) world.add(ship, Trigger);
  return world.get(ship, Trigger);
}

/** The ship's locked target, while that lives. */
export function lockOf(world: World, ship: EntityOrRef): Entity | undefined {
  if (!world.has(ship, Trigger)) return undefined;
  return world.resolve(world.readColumns(Trigger).lock[world.idOf(ship)]);
}

/** Whose trigger fires the weapons on an entity: that of the turret that it is in, or its ship's. */
export function gunnerOf(world: World, mount: Entity): Entity {
  const parent = world.has(mount, Trigger) ? undefined : parentOf(world, mount);
  return parent === undefined ? mount : gunnerOf(world, parent);
}

export function releaseTriggers(world: World): void {
  const ships = world.query(Trigger);
  if (ships.length === 0) return;

  const { firing, launching } = world.columns(Trigger);
  for (const ship of ships) firing[ship] = launching[ship] = 0;
}

export const MUZZLE = vector({ unit: 'm', doc: "Of the muzzle, in the entity's axes." });

export const SWIVEL = number({
  default: 0,
  min: 0,
  max: 180,
  unit: 'deg',
  doc: 'It aims at the locked target by itself when that takes no more of a turn than this.',
});

export const AUTOMATIC = flag({ doc: 'Fires all the time, with no trigger.' });

/** What a shot or a missile remembers of who fired it. */
export const SHOOTER_STATE = {
  shooter: entity({ doc: 'Who fired it.' }),
  team: text({ default: '', doc: 'The team that it does not harm.' }),
};

export const MOUNT_STATE = {
  cooldown: number({ default: 0, unit: 's', doc: 'Until it can fire again.' }),
};

export interface Muzzle {
  readonly position: vec3;
  /** That of the ship or the turret, which whatever is fired inherits. */
  readonly velocity: vec3;
  readonly shooter: EntityRef;
  readonly team: string;
}

/** The fraction of a tick that a shot was late by counts towards the next, so any rate is kept. */
export function cooled(cooldown: number): number {
  return cooldown > 0 ? cooldown - TICK_SECONDS : 0;
}

/** Starts the wait for the next shot, and lets effects and sound know of this one. */
export function discharge(
  world: World,
  entity: Entity,
  mount: { position: ReadonlyVec3; rate: number; cooldown: number },
  weapon: 'gun' | 'missile',
): Muzzle {
  mount.cooldown += 1 / mount.rate;
  const muzzle = muzzleOf(world, entity, mount.position);
  const { shooter, position, velocity } = muzzle;
  world.emit(ShotFired, { entity: shooter, position, velocity, weapon });
  return muzzle;
}

export function muzzleOf(world: World, entity: Entity, local: ReadonlyVec3): Muzzle {
  const position = vec3.scale(vec3.create(), local, world.readColumns(Transform).scale[entity]);
  const gunner = gunnerOf(world, entity);
  return {
    position: transformPoint(position, position, poseOf(world, entity)),
    velocity: carriedVelocityOf(world, gunner),
    shooter: world.refer(rootOf(world, entity)),
    team: teamOf(world, gunner),
  };
}

/** The way that a weapon fires: at the lock if it can swivel so far, or else along the nose. */
export function aim(
  world: World,
  mount: Entity,
  muzzle: Muzzle,
  speed: number,
  swivel: number,
): vec3 {
  const nose = noseOf(world, mount);
  const lock = swivel > 0 ? lockOf(world, gunnerOf(world, mount)) : undefined;
  const point = lock === undefined ? undefined : leadPoint(muzzle, goalOn(world, lock), speed);
  if (!point) return nose;

  const toLead = vec3.normalize(point, vec3.subtract(point, point, muzzle.position));
  return angleBetween(nose, toLead) <= swivel ? toLead : nose;
}
