import { wholeOf } from '../../components/body';
import { ShotHit } from '../../components/effect-events';
import type { OrderRow } from '../../components/order';
import { defineController, entity, NO_ENTITY, number } from '../../ecs';
import type { Entity, SelfOf, World } from '../../ecs';
import { takesInput } from '../../ecs/controller';
import { eventsOfType } from '../../ecs/events';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { ZERO } from '../../math/vector';
import { flyAt, takeHelm, THRUST_FIELDS, thrustLimits, type Limits } from '../../steering';
import { memoryOf, obeyOrder, type Behaviour, type Task } from '../orders';
import { isArmed } from './armament';
import { attack, chooseEnemy } from './dogfight';
import { fighterOf } from './fighter';
import { lintAttacker } from './lint';
import { stanceOf } from './team';
import { holdControls, periodIn, takeTurn } from './time-slicing';
import { WeaponController } from './weapon-controller';

/** A pilot that hunts the enemies of its team. */
export const AttackController = defineController({
  tag: 'AttackController',
  doc: 'Hunts enemies of its team: pursues, leads, fires, breaks off and comes round again.',
  fields: {
    ...THRUST_FIELDS,
    skill: number({
      default: 0.5,
      min: 0,
      max: 1,
      doc: 'A better pilot aims truer, fires longer bursts and stays on a tail longer.',
    }),
    target: entity({ doc: 'Who it goes for while that lives, in place of the nearest enemy.' }),
    revenge: number({
      default: 6,
      min: 0,
      unit: 's',
      doc: 'How long it leaves its target for an enemy that hits it, so that it can be drawn off.',
    }),
    range: number({ default: 5000, min: 0, unit: 'm', doc: 'How far it sees enemies.' }),
  },
  lint: lintAttacker,
  update(world, ship, self): void {
    if (holdControls(world, ship)) return;
    const period = periodIn(world.query(AttackController).length);
    takeTurn(world, ship, period, () => hunt(world, ship, self, thrustLimits(self, period)));
  },
});

type Self = SelfOf<typeof AttackController>;

function hunt(world: World, ship: Entity, self: Self, limits: Limits): void {
  fighterOf(world, ship).skill = self.skill;
  if (obeyOrder(world, ship, limits)) return;

  const helm = takeHelm(world, ship, limits);
  const target = world.resolve(self.target) ?? chooseEnemy(world, ship, self.range);
  if (target === undefined) flyAt(helm, { velocity: ZERO }, memoryOf(world, ship));
  else attack(helm, target);
}

/** From the next tick, each pilot that an enemy has just hit turns on the shooter. */
export function noteHits(world: World): void {
  const hits = eventsOfType(world.eventLog.thisTick, ShotHit);
  for (const { entity: struck = NO_ENTITY, other: shooter = NO_ENTITY } of hits) {
    if (world.resolve(struck) === undefined || world.resolve(shooter) === undefined) continue;
    const ship = wholeOf(world, struck);
    if (!world.has(ship, AttackController) || world.isLeaving(shooter)) continue;
    if (stanceOf(world, ship, shooter) !== 'hostile') continue;

    const fighter = fighterOf(world, ship);
    fighter.foe = shooter;
    fighter.foeUntil =
      (world.tick + 1) / TICKS_PER_SECOND + world.get(ship, AttackController).revenge;
  }
}

/** Metres from a ward. An enemy is met before it is in gun range, and not chased far away. */
const THREAT_RANGE = 1000;

/** Teaches pilots to fight when they are ordered to. */
export const fightOnOrder: Behaviour = {
  tasks: ['attack', 'guard', 'defend'],
  fly(world, ship, order, limits, task) {
    const target = mayFire(world, ship) ? targetFor(world, ship, order, task) : undefined;
    if (target !== undefined) attack(takeHelm(world, ship, limits), target);
    return target !== undefined;
  },
};

/** A pilot that stands in for a player has only the weapons that the player could fire. */
function mayFire(world: World, ship: Entity): boolean {
  const isStandIn = world.controllers.on(ship).some(({ controller }) => takesInput(controller));
  return isArmed(world, ship) && (!isStandIn || world.has(ship, WeaponController));
}

function targetFor(world: World, ship: Entity, order: OrderRow, task: Task): Entity | undefined {
  if (task === 'attack') return world.resolve(order.target) ?? chooseEnemy(world, ship, Infinity);

  const ward = world.resolve(task === 'guard' ? order.target : order.ward);
  return ward === undefined ? undefined : chooseEnemy(world, ship, THREAT_RANGE, ward);
}
