/** What guns and launchers have in common: a trigger, a muzzle and a rate of fire. */
import { rootOf } from '../../components/attached';
import { poseOf, velocityOf } from '../../components/body';
import { ShotFired } from '../../components/effect-events';
import { Transform } from '../../components/transform';
import { defineComponent, entity, flag, NO_ENTITY, number, TICK_SECONDS, vector } from '../../ecs';
import type { Entity, EntityOrRef, EntityRef, Row, World } from '../../ecs';
import { transformPoint } from '../../math/pose';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { teamOf } from './team';

/** Players and pilots fire through this alone, so both are held to the weapons' own rates. */
export const Trigger = defineComponent({
  tag: 'Trigger',
  doc: "What a ship's weapons are told to do.",
  authored: false,
  state: {
    lock: entity({ doc: 'What guns swivel towards and missiles follow.' }),
    firing: flag({ doc: 'Fires the guns, for this tick.' }),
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
  return world.resolve(world.has(ship, Trigger) ? world.get(ship, Trigger).lock : NO_ENTITY);
}

export function releaseTriggers(world: World): void {
  const { firing, launching } = world.columns(Trigger);
  for (const ship of world.query(Trigger)) firing[ship] = launching[ship] = 0;
}

export const MUZZLE = vector({ unit: 'm', doc: "Of the muzzle, in the entity's axes." });

export const MOUNT_STATE = {
  cooldown: number({ default: 0, unit: 's', doc: 'Until it can fire again.' }),
};

export interface Muzzle {
  readonly position: vec3;
  /** That of the ship, which whatever is fired inherits. */
  readonly velocity: vec3;
  readonly shooter: EntityRef;
  readonly team: string;
}

/** The fraction of a tick that a shot was late by counts towards the next, so any rate is kept. */
export function coolDown(mount: { cooldown: number }): void {
  mount.cooldown = mount.cooldown > 0 ? mount.cooldown - TICK_SECONDS : 0;
}

export function isReady(mount: { cooldown: number }): boolean {
  return mount.cooldown <= 0;
}

/** Starts the wait for the next shot, and lets effects and sound know of this one. */
export function discharge(
  world: World,
  entity: Entity,
  mount: { position: ReadonlyVec3; rate: number; cooldown: number },
  weapon: 'gun' | 'missile',
): Muzzle {
  mount.cooldown += 1 / mount.rate;

  const ship = rootOf(world, entity);
  const position = vec3.scale(vec3.create(), mount.position, world.get(entity, Transform).scale);
  transformPoint(position, position, poseOf(world, entity));
  const [shooter, velocity] = [world.refer(ship), velocityOf(world, ship)];
  world.emit(ShotFired, { entity: shooter, position, velocity, weapon });
  return { position, velocity, shooter, team: teamOf(world, ship) };
}
