/** What a stretch of a forecast runs into, among bodies that keep their velocity and their spin. */
import { angularVelocityOf, positionOf, radiusOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { fromRotationVector, rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { bodiesAlong, sphereCast } from '../../physics/queries';
import { displacement, pointAlong } from '../kinematics';
import type { Stretch } from './forecast';
import type { Lookout } from './lookout';

/** A spinning body sees a straight path as a curve, which is cast in pieces of this many radians. */
const PIECE_ANGLE = 0.15;
const MAX_PIECES = 4;

export interface Encounter {
  /** Seconds from now. */
  readonly time: number;
  /** Into the surface. */
  readonly closing: number;
  /** Of the body. */
  readonly velocity: ReadonlyVec3;
}

export function firstEncounter(
  { helm, obstacles }: Lookout,
  stretch: Stretch,
  radius: number,
): Encounter | undefined {
  const { position, velocity, start, seconds } = stretch;
  let first: Encounter | undefined;
  for (const body of bodiesAlong(
    helm.world,
    { position, velocity, start, seconds, radius },
    obstacles,
  )) {
    const encounter = encounterWith(helm.world, body, stretch, radius);
    if (encounter && encounter.time < (first?.time ?? Infinity)) first = encounter;
  }
  return first;
}

function encounterWith(
  world: World,
  body: Entity,
  stretch: Stretch,
  radius: number,
): Encounter | undefined {
  const center = positionOf(world, body);
  const velocity = velocityOf(world, body);
  const spin = angularVelocityOf(world, body);
  const offset = displacement(pointAlong(center, velocity, stretch.start), stretch.position);
  const relative = displacement(velocity, stretch.velocity);

  // Queries see a body as it stands now, so the ship is moved and turned back in its place.
  const seenAt = (time: number): vec3 => {
    const turn = vec3.scale(vec3.create(), spin, -(stretch.start + time));
    const point = pointAlong(offset, relative, time);
    return vec3.add(point, rotate(point, point, fromRotationVector(quat.create(), turn)), center);
  };

  const [from, to] = timeInReach(offset, relative, radiusOf(world, body) + radius, stretch.seconds);
  const pieces = clamp(Math.ceil((vec3.length(spin) * (to - from)) / PIECE_ANGLE), 1, MAX_PIECES);
  const seconds = (to - from) / pieces;
  for (let piece = 0; piece < pieces; piece++) {
    const start = from + piece * seconds;
    const origin = seenAt(start);
    const direction = displacement(origin, seenAt(start + seconds));
    const maxDistance = vec3.length(direction);
    const hit =
      maxDistance > 0 &&
      sphereCast(
        world,
        { origin, direction, maxDistance, radius },
        { filter: (other) => other === body },
      );
    if (!hit) continue;

    const time = stretch.start + start + (seconds * hit.distance) / maxDistance;
    return { time, closing: Math.max(0, -vec3.dot(direction, hit.normal) / seconds), velocity };
  }
  return undefined;
}

/** The part of some seconds outside which a moving point cannot be within `reach` of zero. */
function timeInReach(
  offset: ReadonlyVec3,
  velocity: ReadonlyVec3,
  reach: number,
  seconds: number,
): [number, number] {
  const speed = vec3.length(velocity);
  if (speed === 0) return [0, seconds];

  const nearest = -vec3.dot(offset, velocity) / speed;
  return [
    clamp((nearest - reach) / speed, 0, seconds),
    clamp((nearest + reach) / speed, 0, seconds),
  ];
}
