/** Docking: fly round to the start of the lane, line up and match the spin there, then creep in. */
import { rootOf } from '../../components/attached';
import { angularVelocityOf, poseOf, positionOf, radiusOf, velocityOf } from '../../components/body';
import type { Entity } from '../../ecs';
import { transformPoint, untransformPoint } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { UP, vec3, ZERO } from '../../math/vector';
import { nearestBody, sphereCast } from '../../physics/queries';
import { displacement, distanceToExit, flyAt, flyTo, obstaclesFor, pointOn } from '../../steering';
import type { Destination, Helm, Motion, PilotMemory } from '../../steering';
import { mustLead } from '../following';
import { measureDocking, portPose, type DockingMeasure } from './measure';
import { DockingPort } from './port';

/** In radii of the ship: how far outside the station the lane starts. */
const LANE_CLEARANCE = 6;
/** In radii of the port: how far off the axis a ship is still in the lane. */
const LANE_WIDTH = 1.5;
/** Seconds. In the lane, the speed is such that the berth stays about this far away. */
const CREEP_TIME = 6;
/** Radians. A ship that is rolled this far off waits at the start of the lane. */
const ROLLED_OFF = 0.5;
/** It never quite stops, since one that cannot match the spin would wait for ever. */
const WAITING_SHARE = 0.05;
/** In radii of the ship: the room that it needs about the axis, and the gap that it leaves to a body there. */
const LANE_ROOM = 1.5;
const WAITING_GAP = 3;
/** How far outside a blocked lane a ship looks for the end of the queue, in such gaps. */
const QUEUE_GAPS = 10;
/** In m/s. A body that crosses the lane slower than this is not worth waiting for. */
const STILL_SPEED = 0.1;

export function dock(helm: Helm, station: Entity, memory: PilotMemory): void {
  const { world } = helm;
  if (mustLead(world, helm.entity)) return flyAt(helm, { velocity: ZERO }, memory);

  const { radius } = world.get(station, DockingPort);
  const measure = measureDocking(world, helm.entity, station);
  const [along, y, z] = measure.offset;
  const { lane, stop } = usableLane(helm, station, measure);

  const width = LANE_WIDTH * radius;
  const isInLane = along > -width && along < lane + width && vec3.length([0, y, z]) < width;
  const start = { ...pointInLane(helm, station, lane), radius };
  flyTo(helm, isInLane ? downLane(helm, station, measure, { lane, stop }) : start, memory);
}

/** Distances from the berth: where a ship joins the lane, and how far in it may go for now. */
interface UsableLane {
  readonly lane: number;
  readonly stop: number;
}

/** A ship joins the lane inside a body that stays in it, if there is room, and else waits outside that body. */
function usableLane(helm: Helm, station: Entity, { offset }: DockingMeasure): UsableLane {
  const { world, radius } = helm;
  const lane = laneLength(helm, station);
  const width = LANE_WIDTH * world.get(station, DockingPort).radius;
  const gap = WAITING_GAP * radius + width;
  const inner = findInLane(helm, station, 0, lane + gap);
  if (!inner) return { lane, stop: 0 };

  const isOnAxis = vec3.length([0, offset[1], offset[2]]) < width;
  if (isOnAxis && offset[0] < inner.at)
    return { lane: Math.max(offset[0], inner.at - gap), stop: 0 };

  const entry = inner.at - gap;
  if (entry > 0 && staysInLane(helm, station, inner) && isInOpen(helm, station, entry, gap))
    return { lane: Math.min(lane, entry), stop: 0 };

  // Ships that wait behind this one are not in its way.
  const beyond = Math.max(lane, inner.at + 2 * radiusOf(world, inner.entity)) + QUEUE_GAPS * gap;
  const outer =
    findInLane(helm, station, Math.min(beyond, isOnAxis ? offset[0] : Infinity), 0) ?? inner;
  const stop = outer.at + gap;
  return { lane: Math.max(lane, stop), stop };
}

/** A body in the lane, and the distance from the berth at which the ship would touch it. */
interface Blocker {
  readonly entity: Entity;
  readonly at: number;
}

function findInLane(helm: Helm, station: Entity, from: number, to: number): Blocker | undefined {
  const { world } = helm;
  const origin = pointInLane(helm, station, from).position;
  const direction = displacement(origin, pointInLane(helm, station, to).position);
  const { ignore, filter } = obstaclesFor(helm);
  const hit = sphereCast(
    world,
    { origin, direction, maxDistance: Math.abs(to - from), radius: LANE_ROOM * helm.radius },
    { ignore, filter: (body) => rootOf(world, body) !== rootOf(world, station) && filter(body) },
  );
  return hit && { entity: hit.entity, at: from + Math.sign(to - from) * hit.distance };
}

/** A ship with a pilot will move on, and is not to be overtaken. */
function staysInLane(helm: Helm, station: Entity, { entity, at }: Blocker): boolean {
  const { world } = helm;
  const drift = vec3.distance(velocityOf(world, entity), pointInLane(helm, station, at).velocity);
  return drift < STILL_SPEED && world.controllers.on(entity).length === 0;
}

/** It takes more room by the station, or a ship would make for a bay whose mouth is blocked. */
function isInOpen(helm: Helm, station: Entity, distance: number, room: number): boolean {
  const { world } = helm;
  const { position } = pointInLane(helm, station, distance);
  const near = nearestBody(world, position, { ...obstaclesFor(helm), maxDistance: room / 2 });
  const inStation = (body: Entity): boolean => rootOf(world, body) === rootOf(world, station);
  return !near && !nearestBody(world, position, { filter: inStation, maxDistance: room });
}

/** Following a point on the axis just ahead keeps the ship in a lane that swings with the station. */
function downLane(
  helm: Helm,
  station: Entity,
  measure: DockingMeasure,
  usable: UsableLane,
): Destination {
  const { world } = helm;
  const port = world.get(station, DockingPort);
  const { rotation } = portPose(world, station);
  const inwards = rotate(vec3.create(), [-1, 0, 0], rotation);
  const speed = creepSpeed(helm, station, measure, usable);
  const ahead = Math.max(
    usable.stop,
    measure.offset[0] - 2 * port.radius - speed * (1 + 2 * helm.turnDelay),
  );

  // Without side thrusters the nose has to steer, until the ship has all but stopped in the berth.
  const hasArrived = measure.distance < port.radius * 0.75 && measure.speed < port.maxSpeed / 8;
  const canSlide = helm.sideThrust > vec3.length(helm.hover) && helm.hasReverse;
  return {
    ...pointInLane(helm, station, ahead),
    radius: port.radius / 2,
    maxSpeed: speed,
    passSpeed: ahead > usable.stop ? speed : 0,
    heading: inwards,
    facing: canSlide || hasArrived ? inwards : undefined,
    up: rotate(vec3.create(), UP, rotation),
    spin: angularVelocityOf(world, station),
    ignore: station,
  };
}

function creepSpeed(
  helm: Helm,
  station: Entity,
  { offset, distance: toBerth, roll }: DockingMeasure,
  { lane, stop }: UsableLane,
): number {
  const distance = Math.abs(toBerth - stop);
  const { maxSpeed } = helm.world.get(station, DockingPort);
  // Half of the speed that the brakes could just shed.
  const stoppable = Math.sqrt((helm.thrust * distance) / 2);
  const speed = Math.min(maxSpeed / 2 + distance / (CREEP_TIME + helm.turnDelay), stoppable);
  const mustRoll = helm.spinUp[0] > 0 && offset[0] > 0.9 * lane;
  return mustRoll ? speed * clamp(1 - Math.abs(roll) / ROLLED_OFF, WAITING_SHARE, 1) : speed;
}

function laneLength({ world, radius }: Helm, station: Entity): number {
  const { lane, radius: portRadius } = world.get(station, DockingPort);
  if (lane !== undefined) return lane;

  const { position, rotation } = portPose(world, station);
  const outwards = rotate(vec3.create(), [1, 0, 0], rotation);
  const size = radiusOf(world, station);
  const inside = distanceToExit(
    displacement(positionOf(world, station), position),
    outwards,
    size < Infinity ? size : 0,
  );
  return inside + LANE_CLEARANCE * Math.max(radius, portRadius);
}

function pointInLane({ world }: Helm, station: Entity, distance: number): Motion {
  const point = transformPoint(vec3.create(), [distance, 0, 0], portPose(world, station));
  return pointOn(world, station, untransformPoint(point, point, poseOf(world, station)));
}
