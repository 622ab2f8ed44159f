import { addForce, addTorque, noseOf, positionOf } from '../components/body';
import { Target, TargetReached } from '../components/target';
import { choice, defineController, flag, integer } from '../ecs';
import type { Entity, SelfOf, World } from '../ecs';
import { mustLead, withLeader } from '../gameplay/following';
import { obeyOrder } from '../gameplay/orders';
import { vec3, ZERO } from '../math/vector';
import {
  flyAt,
  flyTo,
  goalOfTarget,
  hasLostMark,
  lintPilot,
  PILOT_STATE,
  takeHelm,
  THRUST_FIELDS,
  thrustLimits,
  timeOfEntry,
} from '../steering';
import type { Destination } from '../steering';

/** A pilot that flies through a list of `Target`s. */
export const TargetController = defineController({
  tag: 'TargetController',
  doc: 'Flies through its targets in order, and holds station on the last or only one.',
  fields: {
    ...THRUST_FIELDS,
    loop: flag({ default: true, doc: 'Whether the first target follows the last.' }),
    steering: choice(['autopilot', 'simple'], {
      doc:
        '`autopilot` brakes in time, leads a moving mark and flies round obstacles. ' +
        '`simple` is the textbook law, which needs drag or it orbits.',
    }),
  },
  state: {
    ...PILOT_STATE,
    index: integer({ default: 0, doc: 'The target that it is flying to.' }),
    isHolding: flag({ doc: 'Whether it has reached that target and has no other to go on to.' }),
  },
  lists: { targets: Target },
  lint: lintPilot,
  update(world, entity, self): void {
    const limits = thrustLimits(self);
    if (obeyOrder(world, entity, limits) || self.targets.length === 0) return;

    passTargets(world, entity, self);
    const target = self.targets[self.index];
    const hasTarget = !hasLostMark(world, target);
    const isDone = !hasTarget || (self.isHolding && !self.loop);
    world.get(entity, Target).current = isDone ? -1 : rowsBefore(world, entity, self) + self.index;
    if (!hasTarget) return;

    const following = followingIndex(world, self);
    const next = following === undefined ? undefined : goalOfTarget(world, self.targets[following]);
    const goal = goalOfTarget(world, target, next?.position);
    if (self.steering === 'simple') steerSimply(world, entity, self, goal);
    else if (mustLead(world, entity))
      flyAt(takeHelm(world, entity, limits), { velocity: ZERO }, self);
    else flyTo(takeHelm(world, entity, limits), goal, self);
  },
});

withLeader(TargetController, (_, { targets, index, steering }) => {
  // The textbook law does not match its mark's velocity, and so cannot be led away by it.
  if (targets.length === 0 || steering === 'simple') return undefined;
  return { leader: targets[index].mark, offset: targets[index].position, isGuard: false };
});

type Self = SelfOf<typeof TargetController>;

/** Moves on past each target that is gone, or that this tick's path touched in its turn. */
function passTargets(world: World, entity: Entity, self: Self): void {
  let earliest = 0;
  for (let passed = 0; passed < self.targets.length; passed++) {
    const target = self.targets[self.index];
    if (!hasLostMark(world, target)) {
      const touch = timeOfEntry(world, entity, target, earliest);
      // On a loop of one, the ship has come round again once it has been outside.
      if (touch === undefined && self.loop) self.isHolding = false;
      if (touch === undefined || self.isHolding) return;

      world.emit(TargetReached, { entity: world.refer(entity), index: self.index });
      earliest = touch;
    }

    const following = followingIndex(world, self);
    self.isHolding = following === undefined;
    if (following === undefined) return;
    self.index = following;
  }
}

function followingIndex(world: World, { targets, index, loop }: Self): number | undefined {
  const end = loop ? index + targets.length : targets.length;
  for (let later = index + 1; later < end; later++) {
    if (!hasLostMark(world, targets[later % targets.length])) return later % targets.length;
  }
  return undefined;
}

/** An entity's targets are one list, which starts with those of its earlier controllers. */
function rowsBefore(world: World, entity: Entity, self: Self): number {
  let count = 0;
  for (const other of world.controllers.find(entity, TargetController)) {
    if (other.self === self) break;
    count += other.self.targets.length;
  }
  return count;
}

/** torque = maxTorque·(nose × direction), force = maxForce·(nose · direction)·nose. */
function steerSimply(world: World, entity: Entity, self: Self, goal: Destination): void {
  const nose = noseOf(world, entity);
  const direction = vec3.subtract(vec3.create(), goal.position, positionOf(world, entity));
  vec3.normalize(direction, direction);

  const axis = vec3.cross(vec3.create(), nose, direction);
  addTorque(world, entity, vec3.scale(axis, axis, self.maxTorque));
  addForce(world, entity, vec3.scale(nose, nose, self.maxForce * vec3.dot(nose, direction)));
}
