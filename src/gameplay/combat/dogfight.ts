/** How a pilot flies an attack: in runs at the target, with a break away after each. */
import { radiusOf } from '../../components/body';
import { NO_ENTITY, TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { lerp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { flyAt, flyTo, goalOn, turnTime } from '../../steering';
import type { Helm } from '../../steering';
import { across, stepped } from '../../steering/kinematics';
import { memoryOf } from '../order-memory';
import { fighterOf } from './fighter';
import type { FighterRow } from './fighter';
import { shootAt } from './gunnery';
import { sight } from './sighting';
import type { Sighting } from './sighting';
import { enemiesNear } from './team';

/** Seconds in gun range before the worst and the best pilot break off, which gives prey its turn. */
const RUN_SECONDS = [5, 20];
/** Long enough to get out of a turning fight, and short enough to stay in sight. */
const BREAK_SECONDS = 4;
/** In radii of the attacker: the least room that it leaves to the target. */
const CLEARANCE = 5;
/** A run closes in at the speed that would cover the gap in this many seconds. */
const CLOSING_SECONDS = 2.5;

/** Keeps to one enemy for a run, so as not to dither among several. */
export function chooseEnemy(
  world: World,
  ship: Entity,
  range: number,
  center = ship,
): Entity | undefined {
  const fighter = fighterOf(world, ship);
  const chosen = world.resolve(fighter.enemy);
  if (chosen !== undefined && sight(world, center, chosen).range <= range) return chosen;

  const enemy = enemiesNear(world, ship, range, center).at(0);
  fighter.enemy = enemy === undefined ? NO_ENTITY : world.refer(enemy);
  return enemy;
}

export function attack(helm: Helm, quarry: Entity): void {
  const { world, entity: ship } = helm;
  const fighter = fighterOf(world, ship);
  const target = (world.time < fighter.foeUntil ? world.resolve(fighter.foe) : undefined) ?? quarry;
  const memory = memoryOf(world, ship);
  const sighting = sight(world, ship, target);
  const goal = goalOn(world, target);
  const gap = Math.max(0, sighting.range - radiusOf(world, target) - CLEARANCE * helm.radius);

  if (world.time >= fighter.breakUntil && shouldBreak(helm, fighter, sighting, gap)) {
    breakOff(helm, fighter, sighting);
  }
  if (world.time < fighter.breakUntil) {
    const velocity = stepped(goal.velocity, fighter.breakDirection, helm.thrust * BREAK_SECONDS);
    return flyAt(helm, { velocity }, memory);
  }

  const attitude = shootAt(helm, sighting);
  if (!attitude) {
    const passSpeed = helm.thrust * CLOSING_SECONDS;
    return flyTo(helm, { ...goal, passSpeed, ignore: target }, memory);
  }

  fighter.runSeconds += TICK_SECONDS;
  const velocity = stepped(goal.velocity, sighting.direction, gap / CLOSING_SECONDS);
  flyAt(helm, { velocity, ...attitude, ignore: target }, memory);
}

function shouldBreak(
  helm: Helm,
  fighter: FighterRow,
  { closingSpeed }: Sighting,
  gap: number,
): boolean {
  const [least, most] = RUN_SECONDS;
  if (fighter.runSeconds > lerp(least, most, fighter.skill)) return true;

  const secondsToSwerve = turnTime(helm, Math.PI / 2);
  return gap <= Math.max(0, closingSpeed) * secondsToSwerve;
}

/** Away across the line of sight, to the side that the ship is already drifting to, if any. */
function breakOff({ world }: Helm, fighter: FighterRow, { direction, drift }: Sighting): void {
  const whim = world.random.direction(vec3.create());
  const side = across(vec3.subtract(whim, whim, drift), direction);
  vec3.normalize(fighter.breakDirection, side);
  fighter.breakUntil = world.time + BREAK_SECONDS;
  fighter.runSeconds = 0;
  fighter.enemy = NO_ENTITY;
}
