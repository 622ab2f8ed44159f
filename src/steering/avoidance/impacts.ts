/** What a predicted path hits, among bodies that keep their velocity and their spin. */
import { angularVelocityOf, positionOf, radiusOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { directionOf, displacement, distanceBetween, dot, lengthOf } from '../../math/algebra';
import { pointAlong, rotated, scaled, squaredLengthOf, sum } from '../../math/algebra';
import { fromRotationVector } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { quat, ZERO, type ReadonlyVec3, type vec3 } from '../../math/vector';
import { bodiesAlong, sphereCast } from '../../physics/queries';
import { isInCrowd, type Helm } from '../helm';
import type { Motion } from '../kinematics';
import type { Segment } from './prediction';
import type { Surroundings } from './surroundings';

/** A body that a path comes near. */
export interface Threat extends Motion {
  readonly world: World;
  readonly body: Entity;
  /** The bounding radius. */
  readonly radius: number;
  /** Whether it is taken to be a ball of that radius, which is far quicker to test than its shapes. */
  readonly isBall: boolean;
}

/** How far a path may bow from a straight search, in radii of the ball. A wider one finds too much. */
const MAX_BOW = 4;

/**
 * For each segment, the bodies that a ball on it may meet. Searching is most of a prediction's cost,
 * so segments that are nearly in line share one search, along their chord.
 */
export function threatsAlong(
  surroundings: Surroundings,
  path: readonly Segment[],
  radius: number,
): (readonly Threat[])[] {
  const { position, start } = path[0];
  const last = path[path.length - 1];
  const seconds = last.start + last.seconds - start;
  const end = pointAlong(last.position, last.velocity, last.seconds);
  const velocity = scaled(displacement(position, end), 1 / seconds);
  let bow = 0;
  for (const segment of path) {
    const onChord = pointAlong(position, velocity, segment.start - start);
    bow = Math.max(bow, distanceBetween(segment.position, onChord));
  }

  if (bow > MAX_BOW * radius) {
    const half = Math.ceil(path.length / 2);
    const early = threatsAlong(surroundings, path.slice(0, half), radius);
    return early.concat(threatsAlong(surroundings, path.slice(half), radius));
  }

  const { helm, obstacles } = surroundings;
  const chord = { position, velocity, start, seconds, radius: radius + bow };
  const threats = bodiesAlong(helm.world, chord, obstacles).map((body) =>
    threatOf(helm, body, radius),
  );
  return path.map(() => threats);
}

/** In a crowd, a body up to this many times the ship's radius is a ball to it. */
const BALL_SIZE = 1.5;

function threatOf(helm: Helm, body: Entity, room: number): Threat {
  const { world } = helm;
  const position = positionOf(world, body);
  const radius = radiusOf(world, body);
  // A ship that is in the ball already could find no way out of it.
  const isBall =
    isInCrowd(helm) &&
    radius <= BALL_SIZE * helm.radius &&
    distanceBetween(helm.position, position) > radius + room;
  return { world, body, position, velocity: velocityOf(world, body), radius, isBall };
}

export interface Impact {
  /** Seconds from now. */
  readonly time: number;
  /** Into the surface. */
  readonly closing: number;
  readonly threat: Threat;
}

export function firstImpact(
  threats: readonly Threat[],
  segment: Segment,
  radius: number,
): Impact | undefined {
  let first: Impact | undefined;
  for (const threat of threats) {
    if (!comesNear(threat, segment, radius)) continue;
    const impact = (threat.isBall ? impactWithBall : impactWith)(threat, segment, radius);
    if (impact && impact.time < (first?.time ?? Infinity)) first = impact;
  }
  return first;
}

/** The ship at the start of a segment, from where the body will be then. */
function offsetFrom({ position, velocity }: Threat, segment: Segment): vec3 {
  return displacement(pointAlong(position, velocity, segment.start), segment.position);
}

/** True if the ball meets the body's bounding sphere. */
function comesNear(threat: Threat, segment: Segment, radius: number): boolean {
  const offset = offsetFrom(threat, segment);
  const relative = displacement(threat.velocity, segment.velocity);
  const time = clamp(-dot(offset, relative) / squaredLengthOf(relative) || 0, 0, segment.seconds);
  return lengthOf(pointAlong(offset, relative, time)) <= threat.radius + radius;
}

/** For a segment that `comesNear`. */
function impactWithBall(threat: Threat, segment: Segment, radius: number): Impact {
  const offset = offsetFrom(threat, segment);
  const relative = displacement(threat.velocity, segment.velocity);
  const approach = -dot(offset, relative);
  const outside = squaredLengthOf(offset) - (threat.radius + radius) * (threat.radius + radius);
  const root = Math.sqrt(Math.max(0, approach * approach - squaredLengthOf(relative) * outside));
  const time = outside > 0 ? outside / (approach + root) : 0;
  const normal = directionOf(pointAlong(offset, relative, time), ZERO);
  const closing = Math.max(0, -dot(relative, normal));
  return { time: segment.start + time, closing, threat };
}

/** A spinning body sees a straight path as a curve, which is cast in pieces of this many radians. */
const PIECE_ANGLE = 0.15;
const MAX_PIECES = 4;

function impactWith(threat: Threat, segment: Segment, radius: number): Impact | undefined {
  const { world, body, position: center, velocity } = threat;
  const spin = angularVelocityOf(world, body);
  const offset = offsetFrom(threat, segment);
  const relative = displacement(velocity, segment.velocity);

  // Queries see a body as it stands now, so the ship is moved and turned back in its place.
  const seenAt = (time: number): vec3 => {
    const turn = fromRotationVector(quat.create(), scaled(spin, -(segment.start + time)));
    return sum(rotated(pointAlong(offset, relative, time), turn), center);
  };

  const [from, to] = timeInRange(offset, relative, threat.radius + radius, segment.seconds);
  const pieces = clamp(Math.ceil((lengthOf(spin) * (to - from)) / PIECE_ANGLE), 1, MAX_PIECES);
  const seconds = (to - from) / pieces;
  for (let piece = 0; piece < pieces; piece++) {
    const start = from + piece * seconds;
    const origin = seenAt(start);
    const direction = displacement(origin, seenAt(start + seconds));
    const maxDistance = lengthOf(direction);
    const hit =
      maxDistance > 0 &&
      sphereCast(world, { origin, direction, maxDistance, radius }, { among: [body] });
    if (!hit) continue;

    const time = segment.start + start + (seconds * hit.distance) / maxDistance;
    return { time, closing: Math.max(0, -dot(direction, hit.normal) / seconds), threat };
  }
  return undefined;
}

/** The times round its closest approach outside which a moving point is not within `range` of zero. */
function timeInRange(
  offset: ReadonlyVec3,
  velocity: ReadonlyVec3,
  range: number,
  seconds: number,
): [number, number] {
  const speed = lengthOf(velocity);
  if (speed === 0) return [0, seconds];

  const toClosestApproach = -dot(offset, velocity) / speed;
  return [
    clamp((toClosestApproach - range) / speed, 0, seconds),
    clamp((toClosestApproach + range) / speed, 0, seconds),
  ];
}
