/** How a pilot flies an attack: in runs at the target, with a break away after each. */
import { parentOf, rootOf } from '../../components/attached';
import { positionOf, radiusOf, velocityOf } from '../../components/body';
import { NO_ENTITY, type Entity, type World } from '../../ecs';
import { clamp, cos, lerp, sin } from '../../math/scalar';
import { RIGHT, UP, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import {
  displacement,
  flyAt,
  flyTo,
  goalOn,
  perpendicularPart,
  pointAlong,
  turnTime,
} from '../../steering';
import type { Helm } from '../../steering';
import { memoryOf } from '../orders';
import { isArmed } from './armament';
import { fighterOf, type FighterRow } from './fighter';
import { firingRange, rangeBetween, shootAt, sight, type Sighting } from './gunnery';
import { secondsSinceHarm } from './health';
import { isCovered, isShielded, openSideOf, subsystemsOf, weakPointOf } from './subsystems';
import { nearestEnemy, Team } from './team';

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
/** A ship with this many times the attacker's radius is taken apart, subsystems first. */
const CAPITAL_SIZE = 3;
/** The sine of the flattest dive at a subsystem. Any flatter, and shots strike the hull round it. */
const LEAST_DIVE = 0.3;
/** Of the firing range: how far out a pilot goes to begin a dive. */
const DIVE_RANGE_SHARE = 0.8;
/** Of the speed of a run. A dive at full speed would be over before it had done much. */
const DIVE_SPEED_SHARE = 0.5;
/** The climb after a dive is longer than a break, to make room for the next. */
const CLIMB_SECONDS = 6;
/** Of the firing range: how near a dive goes to an armed ship, whose shots then arrive too soon to dodge. */
const STAND_OFF_SHARE = 0.3;
/** Radians a second. A turret can lead a steady turn, but not one that is this tight. */
const CORKSCREW_RATE = 2;

/** A search that finds nobody is repeated after a tick for every so many ships, which bounds its cost. */
const SEARCHED_PER_TICK = 50;

/** Keeps to one enemy for a run, so as not to dither among several. */
export function chooseEnemy(
  world: World,
  ship: Entity,
  range: number,
  center = ship,
): Entity | undefined {
  const fighter = fighterOf(world, ship);
  const chosen = world.resolve(fighter.enemy);
  if (chosen !== undefined && rangeBetween(world, center, chosen) <= range) return chosen;

  const waited = world.tick - fighter.vainSearchTick;
  if (waited > 0 && waited < world.query(Team).length / SEARCHED_PER_TICK) return undefined;

  const nearest = nearestEnemy(world, ship, range, center);
  if (nearest === undefined) fighter.vainSearchTick = world.tick;
  const enemy = nearest === undefined ? undefined : choosePart(world, ship, nearest);
  fighter.enemy = enemy === undefined ? NO_ENTITY : world.refer(enemy);
  return enemy;
}

/** The nearest subsystem of a large enemy that can be harmed now, or else the enemy itself. */
function choosePart(world: World, ship: Entity, enemy: Entity): Entity {
  if (radiusOf(world, enemy) < CAPITAL_SIZE * radiusOf(world, ship)) return enemy;
  const rangeOf = (part: Entity): number => rangeBetween(world, ship, part);
  const parts = subsystemsOf(world, enemy).sort((a, b) => rangeOf(a) - rangeOf(b));
  return parts.find((part) => !isShielded(world, part) && openSideOf(world, part)) ?? enemy;
}

export function attack(helm: Helm, quarry: Entity): void {
  const { world, entity: ship } = helm;
  const fighter = fighterOf(world, ship);
  const foe = world.time < fighter.foeUntil ? world.resolve(fighter.foe) : undefined;
  // Fire from the very ship that it is attacking is no reason to leave one of its subsystems.
  const isDrawnOff = foe !== undefined && foe !== rootOf(world, quarry);
  const target = weakPointOf(world, isDrawnOff ? foe : quarry);
  const sighting = sight(world, ship, target);
  const dive = diveAt(helm, fighter, target);

  if (world.time >= fighter.breakUntil) {
    if (dive && !canDive(world, sighting, dive.openSide))
      return lineUp(helm, target, dive.openSide);
    if (!shouldBreak(helm, fighter, sighting, dive)) return runIn(helm, fighter, sighting, dive);
    breakOff(helm, fighter, sighting, dive?.openSide);
  }

  const velocity = velocityOf(world, sighting.target);
  vec3.add(velocity, velocity, fighter.breakVelocity);
  if (dive) vec3.add(velocity, velocity, dive.corkscrew);
  flyAt(helm, { velocity }, memoryOf(world, ship));
}

/** An attack on a subsystem, which has a hull behind it and perhaps turrets round it. */
interface Dive {
  readonly openSide: ReadonlyVec3;
  /** The range at which it must have stopped. */
  readonly floor: number;
  /** The velocity that throws off the turrets' aim. */
  readonly corkscrew: ReadonlyVec3;
}

function diveAt(helm: Helm, { skill }: FighterRow, target: Entity): Dive | undefined {
  const { world } = helm;
  const openSide = parentOf(world, target) === undefined ? undefined : openSideOf(world, target);
  if (!openSide) return undefined;
  const floor = 2 * roomFor(helm, target);
  if (!isArmed(world, rootOf(world, target))) return { openSide, floor, corkscrew: ZERO };

  const line = displacement(helm.position, positionOf(world, target));
  vec3.normalize(line, line);
  const across = perpendicularPart(Math.abs(line[1]) < 0.9 ? UP : RIGHT, line);
  vec3.normalize(across, across);
  const up = vec3.cross(line, line, across);
  const angle = CORKSCREW_RATE * world.time + helm.entity;
  const corkscrew = pointAlong(vec3.scale(across, across, cos(angle)), up, sin(angle));
  return {
    openSide,
    floor: Math.max(floor, STAND_OFF_SHARE * firingRange(helm, target)),
    corkscrew: vec3.scale(corkscrew, corkscrew, (skill * helm.sideThrust) / CORKSCREW_RATE),
  };
}

function canDive(
  world: World,
  { target, direction, range }: Sighting,
  openSide: ReadonlyVec3,
): boolean {
  const back = vec3.negate(vec3.create(), direction);
  return vec3.dot(back, openSide) >= LEAST_DIVE && !isCovered(world, target, back, range);
}

/** Flies round the hull, towards a place from which the subsystem is in plain view. */
function lineUp(helm: Helm, target: Entity, openSide: ReadonlyVec3): void {
  const { world } = helm;
  const offset = vec3.scale(vec3.create(), openSide, DIVE_RANGE_SHARE * firingRange(helm, target));
  flyTo(helm, goalOn(world, target, offset), memoryOf(world, helm.entity));
}

function runIn(helm: Helm, fighter: FighterRow, sighting: Sighting, dive?: Dive): void {
  const { world } = helm;
  const { target, range, direction } = sighting;
  const memory = memoryOf(world, helm.entity);
  const { position, velocity: targetVelocity } = goalOn(world, target);
  const runSpeed = (dive ? DIVE_SPEED_SHARE : 1) * helm.thrust * CLOSING_SECONDS;

  const attitude = shootAt(helm, sighting);
  if (attitude) {
    fighter.runSeconds += helm.step;
    const speed = clamp((range - roomFor(helm, target)) / CLOSING_SECONDS, 0, runSpeed);
    const velocity = pointAlong(targetVelocity, direction, speed);
    if (dive) vec3.add(velocity, velocity, dive.corkscrew);
    else if (secondsSinceHarm(world, helm.entity) < WEAVE_SECONDS) {
      const slideSpeed = fighter.skill * helm.sideThrust;
      vec3.scaleAndAdd(velocity, velocity, perpendicularPart(fighter.weave, direction), slideSpeed);
    }
    return flyAt(
      helm,
      { velocity, facing: attitude.facing, spin: attitude.spin, ignore: target },
      memory,
    );
  }

  // It brakes so as to come into range at the speed of a run: any faster leaves no time to shoot.
  const brakingRoom = Math.max(0, range - firingRange(helm, target));
  const maxSpeed = Math.sqrt(runSpeed * runSpeed + helm.thrust * brakingRoom);
  const goal = {
    position,
    velocity: targetVelocity,
    passSpeed: runSpeed,
    maxSpeed,
    ignore: target,
  };
  flyTo(helm, goal, memory);
}

function shouldBreak(helm: Helm, fighter: FighterRow, sighting: Sighting, dive?: Dive): boolean {
  const [least, most] = RUN_SECONDS;
  if (fighter.runSeconds > lerp(least, most, fighter.skill)) return true;

  const room = roomFor(helm, sighting.target);
  const speed = Math.max(0, sighting.closingSpeed);
  const quarterTurn = turnTime(helm, Math.PI / 2);
  // There is no swerving past the hull behind a subsystem, so a dive must be stopped.
  if (dive) return sighting.range - dive.floor <= speed * (quarterTurn + speed / helm.thrust / 2);

  // To swerve it must turn its engine across its path, and then burn until it is clear.
  return sighting.range - room <= speed * (quarterTurn + Math.sqrt(room / helm.thrust));
}

/** It keeps its speed and swerves past, to the side that it is already drifting to, if any. */
function breakOff(
  { world, thrust }: Helm,
  fighter: FighterRow,
  sighting: Sighting,
  openSide?: ReadonlyVec3,
): void {
  const { direction, drift, closingSpeed } = sighting;
  const whim = world.random.direction(vec3.create());
  const side = perpendicularPart(vec3.subtract(whim, whim, drift), direction);
  vec3.scale(side, vec3.normalize(side, side), thrust * SWERVE_SECONDS);
  fighter.breakVelocity = pointAlong(vec3.subtract(side, side, drift), direction, closingSpeed);
  if (openSide) {
    const climb = vec3.scale(vec3.create(), openSide, thrust * SWERVE_SECONDS);
    vec3.add(fighter.breakVelocity, climb, perpendicularPart(fighter.breakVelocity, openSide));
  }
  fighter.breakUntil = world.time + (openSide ? CLIMB_SECONDS : BREAK_SECONDS);
  fighter.runSeconds = 0;
  fighter.enemy = NO_ENTITY;
}

function roomFor({ world, radius }: Helm, target: Entity): number {
  return radiusOf(world, target) + CLEARANCE * radius;
}
