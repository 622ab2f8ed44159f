/** What a stretch of a forecast runs into, among bodies that keep their velocity and their spin. */
import { angularVelocityOf, positionOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { fromRotationVector, rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { bodiesAlong, sphereCast } from '../../physics/queries';
import { between, stepped } from '../kinematics';
import type { Stretch } from './forecast';
import type { Lookout } from './lookout';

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
  let first: Encounter | undefined;
  for (const body of bodiesAlong(helm.world, { ...stretch, radius }, obstacles)) {
    const encounter = encounterWith(helm.world, body, stretch, radius);
    if (encounter && encounter.time < (first?.time ?? Infinity)) first = encounter;
  }
  return first;
}

/** Queries see a body as it stands now, so the stretch is moved and turned back in its place. */
function encounterWith(
  world: World,
  body: Entity,
  stretch: Stretch,
  radius: number,
): Encounter | undefined {
  const center = positionOf(world, body);
  const velocity = velocityOf(world, body);
  const offset = between(stepped(center, velocity, stretch.start), stretch.position);
  const relative = between(velocity, stretch.velocity);
  const speed = vec3.length(relative);
  if (speed === 0) return undefined;

  const nearestTime = clamp(-vec3.dot(offset, relative) / (speed * speed), 0, stretch.seconds);
  const spin = angularVelocityOf(world, body);
  const unwind = fromRotationVector(
    quat.create(),
    vec3.scale(spin, spin, -stretch.start - nearestTime),
  );
  const origin = vec3.add(offset, rotate(offset, offset, unwind), center);
  const direction = rotate(relative, relative, unwind);

  const ball = { origin, direction, maxDistance: speed * stretch.seconds, radius };
  const hit = sphereCast(world, ball, { filter: (other) => other === body });
  if (!hit) return undefined;
  const closing = Math.max(0, -vec3.dot(direction, hit.normal));
  return { time: stretch.start + hit.distance / speed, closing, velocity };
}
