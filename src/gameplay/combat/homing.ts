/** How a missile flies, and when it goes off. */
import { addForce, noseOf, positionOf, velocityOf } from '../../components/body';
import { Collider, Collision } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import { rotationBetween } from '../../math/rotation';
import { clampLength, quat, vec3 } from '../../math/vector';
import { Missile } from './missile';
import { withDescendants } from './nesting';
import { strike } from './strike';

/** Proportional navigation needs 3 to 5 to hit a target that swerves. */
const NAVIGATION_GAIN = 4;

/** Per second. Far out, where proportional navigation is lazy, sideways drift still dies this fast. */
const LEAST_CORRECTION = 1.5;

export function flyMissiles(world: World): void {
  for (const missile of world.query(Missile, RigidBody)) {
    if (world.isNew(missile)) continue;
    const state = world.get(missile, Missile);
    const target = world.resolve(state.target);
    const thrust =
      target === undefined
        ? noseOf(world, missile)
        : homeOn(world, missile, target, state.acceleration);
    burn(world, missile, thrust, state.acceleration);
    detonateOnContact(world, missile);
  }
}

export function spendFuel(world: World): void {
  const missiles = world.query(Missile);
  if (missiles.length === 0) return;

  const { fuel } = world.columns(Missile);
  for (const missile of missiles) {
    if (world.isNew(missile)) continue;
    fuel[missile] -= TICK_SECONDS;
    if (fuel[missile] <= 0) world.destroy(missile);
  }
}

/** The direction of thrust that first stops the line of sight turning, and with the rest closes in. */
function homeOn(world: World, missile: Entity, target: Entity, acceleration: number): vec3 {
  const sight = vec3.subtract(vec3.create(), positionOf(world, target), positionOf(world, missile));
  const range = vec3.length(sight);
  if (range === 0) return noseOf(world, missile);
  vec3.scale(sight, sight, 1 / range);

  const drift = vec3.subtract(vec3.create(), velocityOf(world, target), velocityOf(world, missile));
  const closingSpeed = -vec3.dot(drift, sight);
  const sideways = vec3.scaleAndAdd(drift, drift, sight, closingSpeed);
  const correction = Math.max(LEAST_CORRECTION, (NAVIGATION_GAIN * closingSpeed) / range);
  clampLength(sideways, vec3.scale(sideways, sideways, correction / acceleration), 1);
  const ahead = Math.sqrt(Math.max(0, 1 - vec3.squaredLength(sideways)));
  return vec3.scaleAndAdd(sideways, sideways, sight, ahead);
}

/** A missile is light enough to turn at once. */
function burn(world: World, missile: Entity, direction: vec3, acceleration: number): void {
  const { rotation } = world.get(missile, Transform);
  const turn = rotationBetween(quat.create(), noseOf(world, missile), direction);
  quat.normalize(rotation, quat.multiply(turn, turn, rotation));

  const force = acceleration * world.get(missile, RigidBody).mass;
  addForce(world, missile, vec3.scale(direction, direction, force));
}

function detonateOnContact(world: World, missile: Entity): void {
  const contacts = withDescendants(world, missile)
    .filter((each) => each === missile || !isSensor(world, each))
    .flatMap((each) => world.events(Collision, each));
  for (const { other, point, normal } of contacts) {
    const victim = world.resolve(other);
    if (victim === undefined || !world.has(victim, Collider)) continue;
    if (isSensor(world, victim)) continue;

    const outwards = vec3.negate(vec3.create(), normal);
    strike(world, 'missile', world.get(missile, Missile), {
      entity: victim,
      point,
      normal: outwards,
    });
    return world.destroy(missile);
  }
}

function isSensor(world: World, body: Entity): boolean {
  return world.has(body, Collider) && world.get(body, Collider).response === 'sensor';
}
