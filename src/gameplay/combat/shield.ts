import { positionOf } from '../../components/body';
import { color, defineComponent, defineEvent, number, TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Harm } from './harm-filters';
import { lintGenerator, lintShield } from './lint';
import { withAncestors, withDescendants } from './nesting';

/** Takes harm before `Health` does. It has `points - damage` left. */
export const Shield = defineComponent({
  tag: 'Shield',
  doc: 'Takes harm before `Health` does, for the entity and all that is nested in it. What it cannot take goes through.',
  fields: {
    points: number({ default: 100, min: 0, doc: 'What it starts with, and the most it can have.' }),
    recharge: number({
      default: 10,
      min: 0,
      unit: '1/s',
      doc: 'Points regained while left alone.',
    }),
    delay: number({ default: 3, min: 0, unit: 's', doc: 'From the last harm to recharging.' }),
    color: color({ default: '#4ab8ff', doc: 'Of its flash.' }),
  },
  state: {
    damage: number({ default: 0, doc: 'Points lost.' }),
    lastHitTime: number({ default: -Infinity, unit: 's', doc: 'When harm last came to it.' }),
  },
  lint: lintShield,
});

/** Puts a nested entity outside its ship's shield. */
export const Exposed = defineComponent({
  tag: 'Exposed',
  doc: 'Puts a nested entity outside the shields of what it is nested in.',
});

/** Makes a nested entity the source of its ship's shield. */
export const ShieldGenerator = defineComponent({
  tag: 'ShieldGenerator',
  doc: 'Keeps up the nearest `Shield` that the entity is nested in, and stands outside it. With the last generator, the shield goes.',
  lint: lintGenerator,
});

/** The shield of `entity` has taken some `points`. `other` is the attacker, if there is one. */
export const ShieldHit = defineEvent<{
  points: number;
  position: ReadonlyVec3;
  normal: ReadonlyVec3;
}>('shieldHit', {
  types: {
    entity: 'entity',
    other: 'entity',
    points: 'number',
    position: 'vector',
    normal: 'vector',
  },
});

/** The shield of `entity` has lost its last point, or its last generator. */
export const ShieldDown = defineEvent('shieldDown', { reported: [], types: { entity: 'entity' } });

/** The points that an entity's own shield has left. */
export function shieldLeft(world: World, entity: Entity): number {
  if (!world.has(entity, Shield)) return 0;
  const { points, damage } = world.readColumns(Shield);
  return Math.max(0, points[entity] - damage[entity]);
}

/** Those whose shields cover an entity, the outermost first. */
export function shieldsOver(world: World, entity: Entity): Entity[] {
  const holders: Entity[] = [];
  for (const each of withAncestors(world, entity)) {
    if (world.has(each, Shield)) holders.unshift(each);
    if (world.has(each, Exposed) || world.has(each, ShieldGenerator)) break;
  }
  return holders;
}

/** Takes off the harm what the victim's shields can hold. */
export function absorb(world: World, harm: Harm): void {
  for (const holder of shieldsOver(world, harm.victim)) {
    if (harm.points <= 0) return;
    const shield = world.get(holder, Shield);
    // Fire on the bare hull keeps the shield down.
    shield.lastHitTime = world.time;
    const left = shieldLeft(world, holder);
    if (left === 0) continue;

    const points = Math.min(harm.points, left);
    harm.points -= points;
    shield.damage = points === left ? shield.points : shield.damage + points;
    const { position = positionOf(world, harm.victim), normal = ZERO, attacker } = harm;
    world.emit(ShieldHit, {
      entity: holder,
      other: attacker || undefined,
      points,
      position,
      normal,
    });
    if (points === left) world.emit(ShieldDown, { entity: holder });
  }
}

export function recharge(world: World): void {
  const holders = world.query(Shield);
  if (holders.length === 0) return;

  const { points, damage, lastHitTime, recharge: rate, delay } = world.columns(Shield);
  for (const each of holders) {
    if (world.time - lastHitTime[each] <= delay[each]) continue;
    damage[each] = Math.max(0, Math.min(damage[each], points[each]) - rate[each] * TICK_SECONDS);
  }
}

/** The living generators of an entity's shield. */
export function generatorsOf(world: World, holder: Entity): Entity[] {
  return withDescendants(world, holder).filter(
    (each) =>
      world.has(each, ShieldGenerator) &&
      !world.isLeaving(each) &&
      shieldFedBy(world, each) === holder,
  );
}

function shieldFedBy(world: World, generator: Entity): Entity | undefined {
  return withAncestors(world, generator).find(
    (each) => each !== generator && world.has(each, Shield),
  );
}

/** On a shield that has had a generator. */
export const Generated = defineComponent({
  tag: 'Generated',
  doc: 'On an entity whose shield needs a `ShieldGenerator`.',
  authored: false,
});

/** Ends each shield that has lost its last generator, whether to a weapon, a rule or code. */
export function checkGenerators(world: World): void {
  const fed = new Set<Entity | undefined>();
  for (const generator of world.query(ShieldGenerator)) {
    const holder = shieldFedBy(world, generator);
    if (holder !== undefined && !world.has(holder, Generated)) world.add(holder, Generated);
    if (!world.isLeaving(generator)) fed.add(holder);
  }
  for (const holder of world.query(Generated, Shield)) {
    if (fed.has(holder) || world.isLeaving(holder)) continue;
    if (shieldLeft(world, holder) > 0) world.emit(ShieldDown, { entity: holder });
    Object.assign(world.get(holder, Shield), { points: 0, damage: 0 });
    world.remove(holder, Generated);
  }
}
