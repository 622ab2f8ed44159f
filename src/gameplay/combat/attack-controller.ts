import { ShotHit } from '../../components/effect-events';
import { defineController, entity, NO_ENTITY, number } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { ZERO } from '../../math/vector';
import { flyAt, takeHelm, THRUST_FIELDS, thrustLimits } from '../../steering';
import { memoryOf, obeyOrder } from '../orders';
import { attack, chooseEnemy } from './dogfight';
import { fighterOf } from './fighter';
import { stanceOf } from './team';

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
  update(world, ship, self) {
    fighterOf(world, ship).skill = self.skill;
    noteHits(world, ship, self.revenge);
    const limits = thrustLimits(self);
    if (obeyOrder(world, ship, limits)) return;

    const helm = takeHelm(world, ship, limits);
    const target = world.resolve(self.target) ?? chooseEnemy(world, ship, self.range);
    if (target === undefined) flyAt(helm, { velocity: ZERO }, memoryOf(world, ship));
    else attack(helm, target);
  },
});

function noteHits(world: World, ship: Entity, revengeSeconds: number): void {
  for (const { other = NO_ENTITY, isSwapped } of world.events(ShotHit, ship)) {
    if (isSwapped) continue;
    const shooter = world.resolve(other);
    if (shooter === undefined || stanceOf(world, ship, shooter) !== 'hostile') continue;
    const fighter = fighterOf(world, ship);
    fighter.foe = other;
    fighter.foeUntil = world.time + revengeSeconds;
  }
}
