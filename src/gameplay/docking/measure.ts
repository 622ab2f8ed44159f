/** How a ship stands to a docking port, for pilots, missions and the HUD. */
import {
  angularVelocityOf,
  noseOf,
  poseOf,
  positionOf,
  toWorld,
  velocityOf,
} from '../../components/body';
import { Transform } from '../../components/transform';
import type { EntityOrRef, World } from '../../ecs';
import { composePoses, createPose, untransformPoint, type Pose } from '../../math/pose';
import { angleBetween, unrotate } from '../../math/rotation';
import { atan2 } from '../../math/scalar';
import { UP, vec3, type ReadonlyVec3 } from '../../math/vector';
import { displacement, pointOn } from '../../steering';
import { DockingPort } from './port';

/** Angles are in radians. Speeds are relative to the berth. */
export interface DockingMeasure {
  /** The ship in the port's axes: x is out along the lane. */
  readonly offset: vec3;
  readonly distance: number;
  readonly speed: number;
  /** Inwards along the lane. */
  readonly closingSpeed: number;
  /** Between the nose and the way in. */
  readonly angle: number;
  /** How far the ship has rolled to its right of the port's up, and how fast that grows. */
  readonly roll: number;
  readonly spin: number;
  /** Whether all is within the port's limits. */
  readonly isDocked: boolean;
}

/** The berth, in the world. */
export function portPose(world: World, station: EntityOrRef): Pose {
  const { position, rotation } = world.get(station, DockingPort);
  const scaled = vec3.scale(vec3.create(), position, world.get(station, Transform).scale);
  return composePoses(createPose(), poseOf(world, station), { position: scaled, rotation });
}

/** How a ship stands to a station's `DockingPort`. */
export function measureDocking(
  world: World,
  ship: EntityOrRef,
  station: EntityOrRef,
): DockingMeasure {
  const port = world.get(station, DockingPort);
  const pose = portPose(world, station);
  const inPortAxes = (vector: ReadonlyVec3): vec3 => unrotate(vec3.create(), vector, pose.rotation);
  const berthInStation = untransformPoint(vec3.create(), pose.position, poseOf(world, station));
  const berth = pointOn(world, station, berthInStation);

  const offset = inPortAxes(displacement(pose.position, positionOf(world, ship)));
  const velocity = inPortAxes(displacement(berth.velocity, velocityOf(world, ship)));
  const spin = inPortAxes(
    displacement(angularVelocityOf(world, station), angularVelocityOf(world, ship)),
  );
  const up = inPortAxes(toWorld(world, ship, UP));

  const distance = vec3.length(offset);
  const speed = vec3.length(velocity);
  const angle = angleBetween(inPortAxes(noseOf(world, ship)), [-1, 0, 0]);
  const roll = atan2(-up[2], up[1]);
  const isAligned = angle <= port.maxAngle && Math.abs(roll) <= port.maxRoll;
  const isDocked = isAligned && distance <= port.radius && speed <= port.maxSpeed;
  return {
    offset,
    distance,
    speed,
    closingSpeed: -velocity[0],
    angle,
    roll,
    spin: -spin[0],
    isDocked,
  };
}
