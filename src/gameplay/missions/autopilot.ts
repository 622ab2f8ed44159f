/** Plays the player's part: gives the player's ship orders from the mission, and obeys them. */
import { Order, type OrderValues } from '../../components/order';
import { Player } from '../../components/player';
import { isFlownByStandIn, seatOf, seatsOf, shipOfSeat } from '../../components/seated';
import { defineController, defineResource, type World } from '../../ecs';
import { takesInput } from '../../ecs/controller';
import { AUTOPILOT_CONTROL } from '../../ecs/controls';
import { inputLimits } from '../../steering';
import { namesDeclared, namesUsed } from '../check-script';
import type { Condition } from '../conditions';
import { obeyOrder } from '../orders';
import { runningSteps } from '../scripts';
import { Step } from '../step';
import { GoTo } from './actions/campaign';
import { Lose, Win } from './actions/endings';
import { missionSteps } from './run';

/** Not exported, so that it is no tag for levels. */
const Autopilot = defineController({
  tag: 'Autopilot',
  doc: "Stands in for the player's input controllers, within their limits.",
  // A player that also has a pilot of its own must get the order before that pilot looks.
  order: -1,
  update(world, ship) {
    world.add(ship, Order, planFor(world, seatOf(world, ship) ?? 0));
    const limits = inputLimits(world, ship);
    if (limits) obeyOrder(world, ship, limits);
  },
});

/** Whether it has the first seat, whose ship may be replaced or handed over. */
const Engagement = defineResource({ name: 'Autopilot', create: () => ({ isOn: false }) });

export function engageAutopilot(world: World): void {
  if (world.elements(Player).length > 0) world.resource(Engagement).isOn = true;
  setAutopilot(world, 0, true);
}

/** In each tick: online, a player asks for it with a control, as every peer must know. */
export function followSeats(world: World): void {
  for (const seat of seatsOf(world)) {
    const input = world.input.ofSeat(seat);
    const isEngaged = seat === 0 && world.resource(Engagement).isOn;
    const isOn = input.isTaken(seat) && (isEngaged || input.isHeld([AUTOPILOT_CONTROL]));
    if (isOn || isEngaged || input.hasChanged([AUTOPILOT_CONTROL])) setAutopilot(world, seat, isOn);
  }
}

function setAutopilot(world: World, seat: number, isOn: boolean): void {
  const ship = world.resolve(shipOfSeat(world, seat));
  if (ship === undefined) return;
  const [pilot] = world.controllers.find(ship, Autopilot);
  if (isOn === (pilot?.enabled ?? false) || !hasWayToWin(world)) return;

  if (pilot) pilot.enabled = isOn;
  else world.addController(ship, Autopilot);
  if (!isOn) world.remove(ship, Order);
  for (const each of world.controllers.on(ship)) {
    if (takesInput(each.controller)) each.enabled = !isOn && !isFlownByStandIn(world, ship);
  }
}

/** A sandbox has none, and its player is left alone. */
function hasWayToWin(world: World): boolean {
  if (missionSteps(world).length > 0) return true;
  return world.nodes
    .filter(({ declaration }) => (declaration as Condition).role === 'rule')
    .flatMap((rule) => new Step(world, rule).subtree)
    .some(isGoalBeforeWin);
}

/** True for a goal that a `<Win>` or a `<GoTo>` follows, in any branch. */
export function isGoalBeforeWin(step: Step): boolean {
  if ((step.node.declaration as Condition).family !== 'condition') return false;
  return step.sequel
    .flatMap(({ subtree }) => subtree)
    .some(({ node }) => node.declaration === Win || node.declaration === GoTo);
}

interface Errand {
  readonly step: Step;
  readonly order: OrderValues;
}

/** Works out from the open goals what the player should be doing. */
function planFor(world: World, seat: number): OrderValues {
  const steps = runningSteps(world);
  const errands = steps.flatMap((step) => errandOf(step, seat, steps) ?? []);
  const guard = errands.find(({ order }) => order.task === 'guard')?.order;
  const [first] = errands.filter(({ order }) => order.task !== 'guard').sort(byUrgency);
  if (first) return { ...first.order, ward: guard?.target };
  return guard ?? { task: 'hold', ward: shipOfSeat(world, seat) };
}

function errandOf(step: Step, seat: number, steps: readonly Step[]): Errand | undefined {
  const order = step.liveGoal?.order?.(seat);
  if (!order) return undefined;

  if (step.sequel.some(({ node }) => node.declaration === Lose)) {
    // What must not be destroyed is to be guarded.
    const guard: OrderValues = { task: 'guard', target: order.target };
    return order.task === 'attack' ? { step, order: guard } : undefined;
  }
  const isWorthwhile = !step.isOnTheSide || isGoalBeforeWin(step) || unblocksMission(step, steps);
  return isWorthwhile ? { step, order } : undefined;
}

/** True if meeting the goal spawns something that the mission's own script is waiting for. */
function unblocksMission(step: Step, steps: readonly Step[]): boolean {
  return steps
    .filter((each) => each.status === 'open' && each.children.length === 0 && !each.isOnTheSide)
    .flatMap(({ node }) => [...namesUsed(node).keys()])
    .some((name) => step.sequel.some(({ node }) => namesDeclared(node).has(name)));
}

/** The mission's own goals, then time limits, and shooting last, since it cannot be undone. */
function byUrgency(a: Errand, b: Errand): number {
  return (
    Number(a.step.isOnTheSide) - Number(b.step.isOnTheSide) ||
    secondsFor(a.step) - secondsFor(b.step) ||
    Number(a.order.task === 'attack') - Number(b.order.task === 'attack')
  );
}

/** Never Infinity, which could not be subtracted from itself. */
function secondsFor(step: Step): number {
  return Math.min(Number.MAX_VALUE, ...step.lineage.map(({ secondsLeft }) => secondsLeft));
}
