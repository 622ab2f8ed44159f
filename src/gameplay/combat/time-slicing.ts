/** In a crowd, pilots take turns to think. In between, each holds its controls where they are. */
import { addLocalForce, addLocalTorque, toLocal } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import { defineComponent, flag, integer, vector, type Entity, type World } from '../../ecs';
import { readVec3, vec3, writeVec3 } from '../../math/vector';
import { Trigger } from './trigger';

export const HeldControls = defineComponent({
  tag: 'HeldControls',
  doc: 'What a pilot in a crowd keeps doing until its next turn to think.',
  authored: false,
  state: {
    untilTick: integer({ default: 0, doc: 'When it thinks again.' }),
    force: vector({ unit: 'N', doc: "In the ship's axes." }),
    torque: vector({ unit: 'N·m', doc: "In the ship's axes." }),
    firing: flag({ doc: 'Whether the trigger is pulled.' }),
  },
});

/** No more pilots than this think in a tick, until each is down to the longest period. */
const THINKERS_PER_TICK = 125;
/** In ticks. Each divides the time between a pilot's looks for obstacles, so that none is skipped. */
const PERIODS = [1, 2, 3, 4, 6];

/** The ticks from one of a pilot's turns to the next, in a crowd of so many. */
export function periodIn(crowd: number): number {
  return PERIODS.find((each) => crowd <= each * THINKERS_PER_TICK) ?? PERIODS.at(-1)!;
}

const push = vec3.create();

/** Between a pilot's turns, does what it last chose to and gives true. */
export function holdControls(world: World, ship: Entity): boolean {
  if (!world.has(ship, HeldControls)) return false;
  const { untilTick, force, torque, firing } = world.readColumns(HeldControls);
  if (world.tick >= untilTick[ship]) return false;

  addLocalForce(world, ship, readVec3(push, force, ship));
  addLocalTorque(world, ship, readVec3(push, torque, ship));
  if (firing[ship] === 1) world.columns(Trigger, ship).firing[ship] = 1;
  return true;
}

/** Runs `think`, and notes what it does to the ship, to keep that up until its next turn. */
export function takeTurn(world: World, ship: Entity, period: number, think: () => void): void {
  if (period === 1) return think();

  // Another controller may have pushed the ship already.
  const before = pushOn(world, ship);
  think();
  const after = pushOn(world, ship);

  if (!world.has(ship, HeldControls)) world.add(ship, HeldControls);
  const held = world.columns(HeldControls, ship);
  held.untilTick[ship] = world.tick + period - ((world.tick + ship) % period);
  writeVec3(held.force, ship, toLocal(world, ship, vec3.subtract(push, after.force, before.force)));
  writeVec3(
    held.torque,
    ship,
    toLocal(world, ship, vec3.subtract(push, after.torque, before.torque)),
  );
  held.firing[ship] = world.has(ship, Trigger) ? world.readColumns(Trigger).firing[ship] : 0;
}

function pushOn(world: World, ship: Entity): { force: vec3; torque: vec3 } {
  const { force, torque } = world.readColumns(RigidBody);
  return {
    force: readVec3(vec3.create(), force, ship),
    torque: readVec3(vec3.create(), torque, ship),
  };
}
