import { toWorld } from '../components/body';
import { defineController, entity, vector } from '../ecs';
import { mustLead, withLeader } from '../gameplay/following';
import { obeyOrder } from '../gameplay/orders';
import { ZERO } from '../math/vector';
import {
  flyAt,
  keepFormation,
  lintPilot,
  PILOT_STATE,
  takeHelm,
  THRUST_FIELDS,
  thrustLimits,
} from '../steering';

/** A pilot that flies in formation. */
export const GuardController = defineController({
  tag: 'GuardController',
  doc: "Flies in formation: it keeps a place in a leader's axes, which swings round as the leader turns.",
  fields: {
    ...THRUST_FIELDS,
    leader: entity({ doc: 'Who it keeps by, if not the player. Without a leader it drifts.' }),
    offset: vector({ default: [-20, 0, 20], unit: 'm', doc: "Its place, in the leader's axes." }),
  },
  state: PILOT_STATE,
  lint: lintPilot,
  update(world, ship, self) {
    const limits = thrustLimits(self);
    if (obeyOrder(world, ship, limits)) return;

    const leader = world.resolve(self.leader || world.player);
    if (leader === undefined || leader === ship) return;

    const helm = takeHelm(world, ship, limits);
    if (mustLead(world, ship)) flyAt(helm, { velocity: ZERO }, self);
    else keepFormation(helm, leader, self.offset, self);
  },
});

withLeader(GuardController, (world, self) => {
  const leader = world.resolve(self.leader || world.player);
  if (leader === undefined) return undefined;
  return { leader, offset: toWorld(world, leader, self.offset), isGuard: true };
});
