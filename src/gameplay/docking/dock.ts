/** Docking: fly round to the start of the lane, line up and match the spin there, then creep in. */
import { angularVelocityOf, poseOf, positionOf, radiusOf } from '../../components/body';
import type { Entity } from '../../ecs';
import { transformPoint, untransformPoint } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { UP, vec3 } from '../../math/vector';
import { displacement, distanceToExit, flyTo, pointOn } from '../../steering';
import type { Destination, Helm, Motion, PilotMemory } from '../../steering';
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

export function dock(helm: Helm, station: Entity, memory: PilotMemory): void {
  const { world } = helm;
  const { radius } = world.get(station, DockingPort);
  const measure = measureDocking(world, helm.entity, station);
  const [along, y, z] = measure.offset;
  const lane = laneLength(helm, station);

  const width = LANE_WIDTH * radius;
  const isInLane = along > -width && along < lane + width && vec3.length([0, y, z]) < width;
  const start = { ...pointInLane(helm, station, lane), radius };
  flyTo(helm, isInLane ? downLane(helm, station, measure) : start, memory);
}

/** Following a point on the axis just ahead keeps the ship in a lane that swings with the station. */
function downLane(helm: Helm, station: Entity, measure: DockingMeasure): Destination {
  const { world } = helm;
  const port = world.get(station, DockingPort);
  const { rotation } = portPose(world, station);
  const inwards = rotate(vec3.create(), [-1, 0, 0], rotation);
  const speed = creepSpeed(helm, station, measure);
  const ahead = Math.max(0, measure.offset[0] - 2 * port.radius - speed * (1 + 2 * helm.turnDelay));

  // Without side thrusters the nose has to steer, until the ship has all but stopped in the berth.
  const hasArrived = measure.distance < port.radius * 0.75 && measure.speed < port.maxSpeed / 8;
  const canSlide = helm.sideThrust > vec3.length(helm.hover) && helm.hasReverse;
  return {
    ...pointInLane(helm, station, ahead),
    radius: port.radius / 2,
    maxSpeed: speed,
    passSpeed: ahead > 0 ? speed : 0,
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
  { offset, distance, roll }: DockingMeasure,
): number {
  const { maxSpeed } = helm.world.get(station, DockingPort);
  // Half of the speed that the brakes could just shed.
  const stoppable = Math.sqrt((helm.thrust * distance) / 2);
  const speed = Math.min(maxSpeed / 2 + distance / (CREEP_TIME + helm.turnDelay), stoppable);
  const mustRoll = helm.spinUp[0] > 0 && offset[0] > 0.9 * laneLength(helm, station);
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
