import { defineController, entity, number } from '../../ecs';
import { ZERO } from '../../math/vector';
import { flyAt, takeHelm, THRUST_FIELDS, thrustLimits } from '../../steering';
import { memoryOf } from '../order-memory';
import { obeyOrder } from '../orders';
import { attack, chooseEnemy } from './dogfight';
import { fighterOf } from './fighter';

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
    range: number({ default: 5000, min: 0, unit: 'm', doc: 'How far it sees enemies.' }),
  },
  update(world, ship, self) {
    fighterOf(world, ship).skill = self.skill;
    const limits = thrustLimits(self);
    if (obeyOrder(world, ship, limits)) return;

    const helm = takeHelm(world, ship, limits);
    const target = world.resolve(self.target) ?? chooseEnemy(world, ship, self.range);
    if (target === undefined) flyAt(helm, { velocity: ZERO }, memoryOf(world, ship));
    else attack(helm, target);
  },
});
