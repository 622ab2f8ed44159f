import { Attached, parentOf, rootOf } from '../../components/attached';
import { angularVelocityOf, noseOf, positionOf, radiusOf, rotationOf } from '../../components/body';
import { choice, defineController, entity, flag, NO_ENTITY, number, range } from '../../ecs';
import { rotation, TICK_SECONDS, vector, type Entity, type SelfOf, type World } from '../../ecs';
import { angleBetween, fromEuler, rotate, unrotate } from '../../math/rotation';
import { atan2, clamp, radians } from '../../math/scalar';
import { quat, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { rayCast } from '../../physics/queries';
import { displacement, interceptTime, pointAlong } from '../../steering';
import { mainWeaponOf, MISSILE_RANGE, missilesLeft, type MainWeapon } from './armament';
import { rangeBetween } from './gunnery';
import { Health } from './health';
import { lintTurret } from './lint';
import { Missile, missilesAfter } from './missile';
import { carriedVelocityOf } from './nesting';
import { isShipInTheWay } from './own-ship';
import { enemiesNear, stanceOf, teamOf } from './team';
import { muzzleOf, triggerOf } from './trigger';

/** Turns a nested entity after enemies, and fires its weapons. */
export const TurretController = defineController({
  tag: 'TurretController',
  doc: "Turns a nested entity after the enemies of its team, or of its ship's, and fires its weapons when they bear.",
  fields: {
    turnRate: number({ default: 60, min: 0, unit: 'deg/s', doc: 'Fastest turn, on its ship.' }),
    yaw: range({
      default: [-180, 180],
      min: -360,
      max: 360,
      unit: 'deg',
      doc: 'Its arc about its own up axis, from the way that it is placed. Left is positive.',
    }),
    pitch: range({
      default: [-90, 90],
      min: -90,
      max: 90,
      unit: 'deg',
      doc: 'Its arc below and above the way that it is placed.',
    }),
    targets: choice(['all', 'ships', 'missiles'], {
      doc: 'What it shoots at. With `all`, missiles come first. A missile needs `Health` to be one.',
    }),
    target: entity({ doc: 'The ship that it prefers to any other, when it can bear on that.' }),
  },
  state: {
    isPlaced: flag({ doc: 'Whether it has noted `rest`.' }),
    rest: rotation({ doc: "The way that it was placed, in its parent's axes." }),
    azimuth: number({ default: 0, unit: 'deg', doc: 'Its yaw now.' }),
    elevation: number({ default: 0, unit: 'deg', doc: 'Its pitch now.' }),
    targetVelocity: vector({ unit: 'm/s', doc: 'That of its lock, a tick ago.' }),
    targetAcceleration: vector({ unit: 'm/s²', doc: 'That of its lock, smoothed.' }),
  },
  lint: lintTurret,
  update(world, mount, self): void {
    const parent = parentOf(world, mount);
    if (parent === undefined) return;
    if (!self.isPlaced) self.rest = world.get(mount, Attached).rotation;
    self.isPlaced = true;

    const trigger = triggerOf(world, mount);
    const turret = {
      world,
      mount,
      self,
      ...weaponOf(world, mount),
      base: baseOf(world, parent, self),
    };
    const lock = world.resolve(trigger.lock);
    if (lock !== undefined) watch(turret, lock);
    const solution = chooseTarget(turret, lock);
    if (solution && solution.target !== lock) {
      self.targetVelocity = carriedVelocityOf(world, solution.target);
      vec3.zero(self.targetAcceleration);
    }
    trigger.lock = solution ? world.refer(solution.target) : NO_ENTITY;
    turn(turret, solution ? anglesAhead(turret, solution) : [0, 0]);
    if (!solution || !isOnTarget(turret, solution)) return;

    const { target } = solution;
    trigger.firing = true;
    trigger.launching = !world.has(target, Missile) && missilesAfter(world, target).length === 0;
  },
});

type Self = SelfOf<typeof TurretController>;
type Angles = readonly [yaw: number, pitch: number];

/** A turret during one tick. */
interface Turret {
  readonly world: World;
  readonly mount: Entity;
  readonly self: Self;
  readonly weapon: Omit<MainWeapon, 'mount' | 'position'>;
  /** From its own position to the weapon's muzzle, in its own axes. */
  readonly barrel: ReadonlyVec3;
  /** Its rotation at rest, in world axes. */
  readonly base: quat;
}

/** Where to point so as to hit a target. */
interface Solution {
  readonly target: Entity;
  /** From the muzzle, in world axes. */
  readonly lead: vec3;
}

function weaponOf(world: World, mount: Entity): Pick<Turret, 'weapon' | 'barrel'> {
  const weapon = mainWeaponOf(world, mount);
  if (!weapon) {
    const reach = missilesLeft(world, mount) ? MISSILE_RANGE : 0;
    return { weapon: { speed: Infinity, range: reach, swivel: 0 }, barrel: ZERO };
  }
  const muzzle = muzzleOf(world, weapon.mount, weapon.position).position;
  const barrel = displacement(positionOf(world, mount), muzzle);
  return { weapon, barrel: unrotate(barrel, barrel, rotationOf(world, mount)) };
}

function baseOf(world: World, parent: Entity, { rest }: Self): quat {
  const base = rotationOf(world, parent);
  return quat.multiply(base, base, rest);
}

// Choosing a target

/** Ten times a second. Turrets take turns, so that many of them do not make one tick long. */
const SEARCH_TICKS = 6;

/** It keeps to a target that it can bear on, unless one of a more urgent kind turns up. */
function chooseTarget(turret: Turret, lock: Entity | undefined): Solution | undefined {
  const { world, mount } = turret;
  const kept = lock === undefined ? undefined : solve(turret, lock, turret.self.targetAcceleration);
  const hasLostLock = lock !== undefined && !kept;
  if (!hasLostLock && (world.tick + mount) % SEARCH_TICKS !== 0) return kept;

  for (const candidates of candidatesByUrgency(turret)) {
    if (kept && candidates.includes(kept.target)) return kept;
    for (const candidate of candidates) {
      const solution = solve(turret, candidate, ZERO);
      if (solution) return solution;
    }
  }
  return undefined;
}

/** A target that is closing can be fired at from beyond the weapon's range. */
const SEARCH_RANGES = 2;

/** The nearest comes first in each list. */
function candidatesByUrgency({ world, mount, self, weapon }: Turret): Entity[][] {
  const missiles = self.targets === 'ships' ? [] : hostileMissiles(world, mount);
  if (self.targets === 'missiles') return [missiles];

  const preferred = world.resolve(self.target);
  const ships = enemiesNear(world, mount, Infinity).filter(
    (enemy) =>
      rootOf(world, enemy) !== rootOf(world, mount) &&
      rangeBetween(world, mount, enemy) - radiusOf(world, enemy) <= SEARCH_RANGES * weapon.range,
  );
  return [missiles, preferred === undefined ? [] : [preferred], ships];
}

/** Those of other teams, and those of no team that are after its ship. */
function hostileMissiles(world: World, mount: Entity): Entity[] {
  if (!mainWeaponOf(world, mount)) return [];
  const own = teamOf(world, mount);
  const ship = rootOf(world, mount);
  const isHostile = (missile: Entity): boolean => {
    const { team, target, shooter } = world.get(missile, Missile);
    const theirs = team || teamOf(world, missile);
    if (world.resolve(shooter) === ship) return false;
    if (own && theirs) return theirs !== own;
    return world.resolve(target) !== undefined && rootOf(world, target) === ship;
  };
  return [...world.query(Missile, Health)]
    .filter(isHostile)
    .sort((a, b) => rangeBetween(world, mount, a) - rangeBetween(world, mount, b));
}

// Leading it

/** Long enough that a pilot's short burns do not shake the aim. */
const SMOOTHING_SECONDS = 0.15;

/** Missiles, and ships in a turn or an orbit, do not keep their velocity. */
function watch({ world, self }: Turret, lock: Entity): void {
  const velocity = carriedVelocityOf(world, lock);
  const change = displacement(self.targetVelocity, velocity);
  vec3.scale(change, change, 1 / TICK_SECONDS);
  const { targetAcceleration } = self;
  vec3.lerp(targetAcceleration, targetAcceleration, change, TICK_SECONDS / SMOOTHING_SECONDS);
  self.targetVelocity = velocity;
}

/** `undefined` if the target is out of range, outside the arcs or behind something. */
function solve(turret: Turret, target: Entity, acceleration: ReadonlyVec3): Solution | undefined {
  const { world, mount, weapon, self } = turret;
  const lead = leadOf(turret, target, acceleration, 0);
  if (!lead || vec3.length(lead) - radiusOf(world, target) > weapon.range) return undefined;

  const angles = anglesOf(turret, lead);
  const [yaw, pitch] = withinArcs(self, angles);
  if (Math.abs(yaw - angles[0]) + Math.abs(pitch - angles[1]) > AIM_TOLERANCE) return undefined;

  const aimed = quat.multiply(quat.create(), turret.base, rotationAt(angles));
  const muzzle = muzzleAt(turret, aimed);
  const solution = { target, lead };
  const isHidden =
    isShipInTheWay(world, mount, muzzle, lead) || isBehindCover(turret, muzzle, solution);
  return isHidden ? undefined : solution;
}

/** True if its shots would stop at a rock or a friend. Another enemy is as good to hit. */
function isBehindCover(
  { world, mount }: Turret,
  muzzle: ReadonlyVec3,
  { target, lead }: Solution,
): boolean {
  const filter = (body: Entity): boolean =>
    rootOf(world, body) !== rootOf(world, target) &&
    stanceOf(world, mount, body) !== 'hostile' &&
    !world.has(body, Missile);
  const maxDistance = vec3.length(lead) - radiusOf(world, target);
  const ray = { origin: muzzle, direction: lead, maxDistance };
  return (
    maxDistance > 0 && rayCast(world, ray, { ignore: rootOf(world, mount), filter }) !== undefined
  );
}

const LEAD_ITERATIONS = 3;

/** As it will be in some seconds. A shot inherits the speed of the turret's place on its ship. */
function leadOf(
  turret: Turret,
  target: Entity,
  acceleration: ReadonlyVec3,
  inSeconds: number,
): vec3 | undefined {
  const { world, mount, weapon } = turret;
  const velocity = displacement(carriedVelocityOf(world, mount), carriedVelocityOf(world, target));
  const muzzle = muzzleAt(turret, rotationOf(world, mount));
  const offset = pointAlong(displacement(muzzle, positionOf(world, target)), velocity, inSeconds);
  vec3.scaleAndAdd(velocity, velocity, acceleration, inSeconds);

  let lead: vec3 | undefined;
  let seconds = 0;
  for (let pass = 0; pass < LEAD_ITERATIONS; pass++) {
    const meanVelocity = pointAlong(velocity, acceleration, seconds / 2);
    const time = interceptTime(offset, meanVelocity, weapon.speed);
    if (time === undefined) break;
    seconds = time;
    lead = pointAlong(offset, meanVelocity, seconds);
  }
  return lead;
}

function muzzleAt({ world, mount, barrel }: Turret, turned: quat): vec3 {
  const muzzle = rotate(vec3.create(), barrel, turned);
  return vec3.add(muzzle, muzzle, positionOf(world, mount));
}

/** Shots that pass this near, in radians, are worth firing. */
const AIM_TOLERANCE = radians(0.2);

function isOnTarget(turret: Turret, { target, lead }: Solution): boolean {
  const { world, mount, weapon } = turret;
  const nose = noseOf(world, mount);
  const size = Math.min(1, radiusOf(world, target) / vec3.length(lead)) / 2;
  if (angleBetween(nose, lead) > AIM_TOLERANCE + weapon.swivel + size) return false;

  vec3.scale(nose, nose, vec3.length(lead));
  return !isShipInTheWay(world, mount, muzzleAt(turret, rotationOf(world, mount)), nose);
}

// Turning

const FULL_TURN = 2 * Math.PI;

/** A turn shows in the next tick, by when the target and the ship have moved on. */
function anglesAhead(turret: Turret, solution: Solution): Angles {
  const { world, mount, self } = turret;
  const lead =
    leadOf(turret, solution.target, self.targetAcceleration, TICK_SECONDS) ?? solution.lead;
  const swing = vec3.cross(vec3.create(), angularVelocityOf(world, rootOf(world, mount)), lead);
  return anglesOf(turret, pointAlong(lead, swing, -TICK_SECONDS));
}

/** Of the yaws that point one way, it gives the nearest to the middle of the arc. */
function anglesOf({ base, self }: Turret, direction: ReadonlyVec3): Angles {
  const [x, y, z] = unrotate(vec3.create(), direction, base);
  const middle = (self.yaw[0] + self.yaw[1]) / 2;
  return [nearestTurn(atan2(-z, x), middle), atan2(y, Math.sqrt(x * x + z * z))];
}

function nearestTurn(angle: number, to: number): number {
  return angle - FULL_TURN * Math.round((angle - to) / FULL_TURN);
}

function withinArcs({ yaw, pitch }: Self, angles: Angles): Angles {
  return [clamp(angles[0], yaw[0], yaw[1]), clamp(angles[1], pitch[0], pitch[1])];
}

function rotationAt([yaw, pitch]: Angles): quat {
  const yawed = fromEuler(quat.create(), [0, yaw, 0]);
  return quat.multiply(yawed, yawed, fromEuler(quat.create(), [0, 0, pitch]));
}

/** One that can go right round takes the shorter way. Any other stays inside its arc. */
function turn({ world, mount, self }: Turret, wanted: Angles): void {
  const [yaw, pitch] = withinArcs(self, wanted);
  const goesRound = self.yaw[1] - self.yaw[0] >= FULL_TURN - AIM_TOLERANCE;
  if (goesRound) self.azimuth = nearestTurn(self.azimuth, yaw);

  const [across, up] = [yaw - self.azimuth, pitch - self.elevation];
  const angle = Math.sqrt(across * across + up * up);
  if (angle === 0) return;
  const share = Math.min(1, (self.turnRate * TICK_SECONDS) / angle);
  self.azimuth += share * across;
  self.elevation += share * up;
  const turned = rotationAt([self.azimuth, self.elevation]);
  quat.multiply(world.get(mount, Attached).rotation, self.rest, turned);
}
