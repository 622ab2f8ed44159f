/** Starting a body in a circular orbit. */
import { defineComponent, entity, flag, vector, type Entity, type World } from '../ecs';
import { RIGHT, UP, vec3, type ReadonlyVec3 } from '../math/vector';
import { centerOfMassOf, positionOf, velocityOf } from './body';
import { Collider } from './collider';
import { Gravity } from './gravity';
import { RigidBody } from './rigid-body';

/** On a body that has `orbit`. Spawn a prefab with it, and the copy starts in a circular orbit. */
export const Orbit = defineComponent({
  tag: 'Orbit',
  doc: 'Starts a body in a circular orbit. A kinematic body that has it falls under gravity.',
  authored: false,
  fields: {
    around: entity({ doc: 'The entity with `Gravity` that it circles.' }),
    axis: vector({
      default: [0, 1, 0],
      doc: 'It turns about this by the right-hand rule, as nearly as its position allows.',
    }),
  },
  state: { isStarted: flag({ doc: 'Whether it has been given its velocity.' }) },
  onSpawn(world, body): void {
    const primary = world.resolve(world.get(body, Orbit).around);
    if (primary !== undefined && !isWaiting(world, primary)) startOrbit(world, body);
  },
});

/** Starts those that were made before their primaries. */
export function startWaitingOrbits(world: World): void {
  for (const body of world.query(Orbit)) startOrbit(world, body);
}

/** True if wells pull it: it is dynamic, or kinematic and in orbit. */
export function fallsFreely(world: World, body: Entity): boolean {
  if (!world.has(body, RigidBody)) return false;
  const { type } = world.get(body, RigidBody);
  return type === 'dynamic' || (type === 'kinematic' && world.has(body, Orbit));
}

function isWaiting(world: World, body: Entity): boolean {
  return world.has(body, Orbit) && !world.readColumns(Orbit).isStarted[body];
}

function startOrbit(world: World, body: Entity): void {
  if (!isWaiting(world, body)) return;
  const orbit = world.get(body, Orbit);
  orbit.isStarted = true;
  const primary = world.resolve(orbit.around);
  if (primary === undefined || !world.has(body, Collider) || !fallsFreely(world, body)) return;

  startOrbit(world, primary);
  const arm = centerOfMassOf(world, body);
  vec3.subtract(arm, arm, positionOf(world, primary));
  // Two wells that both fall circle each other, by the sum of their strengths.
  const distance = vec3.length(arm);
  const own = fallsFreely(world, primary) ? strengthAt(world, body, distance) : 0;
  const strength = Math.max(0, strengthAt(world, primary, distance) + own);

  const { velocity } = world.get(body, RigidBody);
  vec3.add(velocity, velocity, velocityOf(world, primary));
  addCircularVelocity(velocity, arm, orbit.axis, strength);
}

function strengthAt(world: World, well: Entity, distance: number): number {
  if (!world.has(well, Gravity)) return 0;
  const { strength, actionRadius = Infinity } = world.get(well, Gravity);
  return distance <= actionRadius ? strength : 0;
}

const heading = vec3.create();

/** Adds √(GM / r), across `arm` from the well and about `axis`. */
export function addCircularVelocity(
  velocity: vec3,
  arm: ReadonlyVec3,
  axis: ReadonlyVec3,
  strength: number,
): void {
  const distance = vec3.length(arm);
  if (distance === 0) return;

  // On the axis itself, any circle will do. Straight above, this one sets out along +X.
  vec3.cross(heading, axis, arm);
  if (vec3.length(heading) <= 1e-9 * distance * vec3.length(axis)) {
    vec3.cross(heading, arm, Math.abs(arm[2]) < 0.9 * distance ? RIGHT : UP);
  }
  vec3.normalize(heading, heading);
  vec3.scaleAndAdd(velocity, velocity, heading, Math.sqrt(strength / distance));
}
