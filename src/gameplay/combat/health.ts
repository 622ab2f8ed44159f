import { Killed } from '../../components/effect-events';
import { defineComponent, NO_ENTITY, number, TICK_SECONDS } from '../../ecs';
import type { Entity, EntityOrRef, World } from '../../ecs';
import { filterHarm, type Harm } from './harm-filters';
import { lintHealth } from './lint';
import { absorb, Shield } from './shield';
import { stanceOf, teamOf } from './team';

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
  lint: lintHealth,
});

/** What code may say of the harm that it does, for filters and for a shield's flash. */
export interface HarmDetails extends Partial<Pick<Harm, 'cause' | 'position' | 'normal'>> {
  readonly attacker?: EntityOrRef;
}

/** Takes points off the entity's health, less what filters and shields take off first. */
export function harm(
  world: World,
  entity: EntityOrRef,
  points: number,
  details: HarmDetails = {},
): void {
  if (Number.isNaN(points)) throw new Error('the points of harm are not a number');
  const victim = world.resolve(entity);
  if (points <= 0 || victim === undefined) return;

  const { cause = 'other', attacker = NO_ENTITY, position, normal } = details;
  const coming = { points, victim, cause, attacker: world.refer(attacker), position, normal };
  filterHarm(world, coming);
  absorb(world, coming);
  if (coming.points <= 0 || !world.has(victim, Health)) return;

  const health = world.get(victim, Health);
  health.damage += coming.points;
  health.lastHitTime = world.time;
  if (!isWrecked(world, victim) || world.isLeaving(victim)) return;

  const isEnemy = teamOf(world, victim) !== '' && stanceOf(world, victim, attacker) !== 'friend';
  world.emit(Killed, { entity: victim, other: attacker, cause, isEnemy });
  world.destroy(victim);
}

export function isWrecked(world: World, victim: EntityOrRef): boolean {
  if (!world.has(victim, Health)) return false;
  const { damage, points } = world.get(victim, Health);
  return damage >= points;
}

/** To its hull or its shield. */
export function secondsSinceHarm(world: World, victim: Entity): number {
  const timeOf = (part: typeof Health | typeof Shield): number =>
    world.has(victim, part) ? world.readColumns(part).lastHitTime[victim] : -Infinity;
  return world.time - Math.max(timeOf(Health), timeOf(Shield));
}

/** Also takes up a `damage` that a rule or code has set past either end of its range. */
export function repair(world: World): void {
  const holders = world.query(Health);
  if (holders.length === 0) return;

  const { points, damage, lastHitTime, repair: rate, repairDelay } = world.columns(Health);
  for (const each of holders) {
    if (damage[each] >= points[each]) {
      world.destroy(each);
      continue;
    }
    const isLeftAlone = world.time - lastHitTime[each] > repairDelay[each];
    damage[each] = Math.max(0, damage[each] - (isLeftAlone ? rate[each] * TICK_SECONDS : 0));
  }
}
