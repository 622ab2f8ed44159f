/** How a pilot flies an attack: in runs at the target, with a break away after each. */
import { radiusOf, velocityOf } from '../../components/body';
import { NO_ENTITY, TICK_SECONDS, type Entity, type World } from '../../ecs';
import { clamp, lerp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { flyAt, flyTo, goalOn, perpendicularPart, pointAlong, turnTime } from '../../steering';
import type { Helm } from '../../steering';
import { memoryOf } from '../orders';
import { fighterOf, type FighterRow } from './fighter';
import { firingRange, shootAt, sight, type Sighting } from './gunnery';
import { secondsSinceHarm } from './health';
import { enemiesNear } from './team';

/** Seconds in gun range before the worst and the best pilot break off, which gives prey its turn. */
const RUN_SECONDS = [5, 20];
/** Long enough to get out of a turning fight, and short enough to stay in sight. */
const BREAK_SECONDS = 4;
/** The burn that begins a break. It coasts for the rest, which is the time to shoot at it. */
const SWERVE_SECONDS = 2;
/** How long after a hit a pilot goes on weaving to spoil its enemies' aim. */
const WEAVE_SECONDS = 4;
/** In radii of the attacker: the least room that it leaves to the target. */
const CLEARANCE = 5;
/** A run closes in no faster than the ship can stop in, or cover the gap in, this many seconds. */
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
  const foe = world.time < fighter.foeUntil ? world.resolve(fighter.foe) : undefined;
  const sighting = sight(world, ship, foe ?? quarry);

  if (world.time >= fighter.breakUntil && shouldBreak(helm, fighter, sighting)) {
    breakOff(helm, fighter, sighting);
  }
  if (world.time >= fighter.breakUntil) return runIn(helm, fighter, sighting);

  const velocity = velocityOf(world, sighting.target);
  vec3.add(velocity, velocity, fighter.breakVelocity);
  flyAt(helm, { velocity }, memoryOf(world, ship));
}

function runIn(helm: Helm, fighter: FighterRow, sighting: Sighting): void {
  const { world } = helm;
  const { target, range, direction } = sighting;
  const memory = memoryOf(world, helm.entity);
  const goal = goalOn(world, target);
  const runSpeed = helm.thrust * CLOSING_SECONDS;

  const attitude = shootAt(helm, sighting);
  if (attitude) {
    fighter.runSeconds += TICK_SECONDS;
    const speed = clamp((range - roomFor(helm, target)) / CLOSING_SECONDS, 0, runSpeed);
    const velocity = pointAlong(goal.velocity, direction, speed);
    if (secondsSinceHarm(world, helm.entity) < WEAVE_SECONDS) {
      const slideSpeed = fighter.skill * helm.sideThrust;
      vec3.scaleAndAdd(velocity, velocity, perpendicularPart(fighter.weave, direction), slideSpeed);
    }
    return flyAt(helm, { velocity, ...attitude, ignore: target }, memory);
  }

  // It brakes so as to come into range at the speed of a run: any faster leaves no time to shoot.
  const brakingRoom = Math.max(0, range - firingRange(helm, target));
  const maxSpeed = Math.sqrt(runSpeed * runSpeed + helm.thrust * brakingRoom);
  flyTo(helm, { ...goal, passSpeed: runSpeed, maxSpeed, ignore: target }, memory);
}

function shouldBreak(helm: Helm, fighter: FighterRow, sighting: Sighting): boolean {
  const [least, most] = RUN_SECONDS;
  if (fighter.runSeconds > lerp(least, most, fighter.skill)) return true;

  // To swerve it must turn its engine across its path, and then burn until it is clear.
  const room = roomFor(helm, sighting.target);
  const secondsToSwerve = turnTime(helm, Math.PI / 2) + Math.sqrt(room / helm.thrust);
  return sighting.range - room <= Math.max(0, sighting.closingSpeed) * secondsToSwerve;
}

/** It keeps its speed and swerves past, to the side that it is already drifting to, if any. */
function breakOff({ world, thrust }: Helm, fighter: FighterRow, sighting: Sighting): void {
  const { direction, drift, closingSpeed } = sighting;
  const whim = world.random.direction(vec3.create());
  const side = perpendicularPart(vec3.subtract(whim, whim, drift), direction);
  vec3.scale(side, vec3.normalize(side, side), thrust * SWERVE_SECONDS);
  fighter.breakVelocity = pointAlong(vec3.subtract(side, side, drift), direction, closingSpeed);
  fighter.breakUntil = world.time + BREAK_SECONDS;
  fighter.runSeconds = 0;
  fighter.enemy = NO_ENTITY;
}

function roomFor({ world, radius }: Helm, target: Entity): number {
  return radiusOf(world, target) + CLEARANCE * radius;
}
