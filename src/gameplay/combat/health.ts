import { parentOf, rootOf } from '../../components/attached';
import { velocityOf, wholeOf } from '../../components/body';
import { Collision } from '../../components/collider';
import { ShotHit } from '../../components/effect-events';
import { RigidBody } from '../../components/rigid-body';
import { defineComponent, entity, number, text, TICK_SECONDS } from '../../ecs';
import type { Entity, EntityOrRef, EntityRef, World } from '../../ecs';
import type { ReadonlyVec3 } from '../../math/vector';
import { joinedBodies } from '../../physics/queries';
import { teamOf } from './team';

/** What an entity can take. It has `points - damage` left. */
export const Health = defineComponent({
  tag: 'Health',
  doc: 'Lets weapons and impacts wear an entity down. With no points left it explodes.',
  fields: {
    points: number({
      default: 100,
      above: 0,
      doc: 'What it starts with, and the most it can have.',
    }),
    repair: number({ default: 0, min: 0, unit: '1/s', doc: 'Points regained while left alone.' }),
    repairDelay: number({ default: 4, min: 0, unit: 's', doc: 'From the last harm to repair.' }),
    safeSpeed: number({
      default: 10,
      min: 0,
      unit: 'm/s',
      doc: 'The change of speed that an impact can give a dynamic body without harm.',
    }),
    impactDamage: number({ default: 1, min: 0, doc: 'Points lost for each m/s beyond that.' }),
  },
  state: {
    damage: number({ default: 0, doc: 'Points lost.' }),
    lastHitTime: number({ default: -Infinity, unit: 's', doc: 'When it was last harmed.' }),
  },
});

/** What a shot or a missile remembers of who fired it. */
export const SHOOTER_STATE = {
  shooter: entity({ doc: 'Who fired it.' }),
  team: text({ default: '', doc: 'The team that it does not harm.' }),
};

/** Takes points off the entity, if it has health. */
export function harm(world: World, victim: EntityOrRef, points: number): void {
  if (points <= 0 || !world.has(victim, Health)) return;
  const health = world.get(victim, Health);
  health.damage += points;
  health.lastHitTime = world.time;
  if (isWrecked(world, victim)) world.destroy(victim);
}

export function isWrecked(world: World, victim: EntityOrRef): boolean {
  if (!world.has(victim, Health)) return false;
  const { damage, points } = world.get(victim, Health);
  return damage >= points;
}

export function secondsSinceHarm(world: World, victim: Entity): number {
  return world.has(victim, Health) ? world.time - world.get(victim, Health).lastHitTime : Infinity;
}

/** A shot or a missile lands. */
export function strike(
  world: World,
  { shooter, team, damage }: { shooter: EntityRef; team: string; damage: number },
  hit: { entity: Entity; point: ReadonlyVec3; normal: ReadonlyVec3 },
): void {
  world.emit(ShotHit, {
    entity: world.refer(hit.entity),
    other: shooter,
    position: hit.point,
    velocity: velocityOf(world, hit.entity),
    normal: hit.normal,
  });
  const root = rootOf(world, hit.entity);
  const isFriend = team !== '' && team === (teamOf(world, hit.entity) || teamOf(world, root));
  if (!isFriend && world.refer(root) !== shooter) harm(world, victimOf(world, hit.entity), damage);
}

/** Who is harmed by a blow on a body. A part with no health passes it on to what it is nested in. */
function victimOf(world: World, body: Entity): Entity {
  const whole = wholeOf(world, body);
  let victim = body;
  while (victim !== whole && !world.has(victim, Health)) victim = parentOf(world, victim)!;
  return victim;
}

/** `isSpared` says that a body takes no harm from running into another. */
export function sufferImpacts(
  world: World,
  isSpared: (world: World, body: EntityRef, other: EntityRef) => boolean,
): void {
  for (const { entity: first, other: second, impulse } of world.events(Collision)) {
    if (!isSpared(world, first, second)) sufferImpact(world, first, impulse);
    if (!isSpared(world, second, first)) sufferImpact(world, second, impulse);
  }
}

/** The blow changes the speed of all that moves as one with the body. */
function sufferImpact(world: World, body: EntityRef, impulse: number): void {
  if (!world.has(body, RigidBody)) return;
  const victim = victimOf(world, world.idOf(body));
  if (!world.has(victim, Health)) return;
  if (world.get(wholeOf(world, body), RigidBody).type !== 'dynamic') return;

  const masses = world.readColumns(RigidBody).mass;
  const mass = joinedBodies(world, body).reduce((sum, each) => sum + masses[each], 0);
  const { safeSpeed, impactDamage } = world.get(victim, Health);
  harm(world, victim, (impulse / mass - safeSpeed) * impactDamage);
}

export function repair(world: World): void {
  const { damage, lastHitTime, repair: rate, repairDelay } = world.columns(Health);
  for (const each of world.query(Health)) {
    if (world.time - lastHitTime[each] <= repairDelay[each]) continue;
    damage[each] = Math.max(0, damage[each] - rate[each] * TICK_SECONDS);
  }
}
