import {
  addForceAt,
  addLocalForce,
  addLocalTorque,
  poseOf,
  timesInertia,
  toLocal,
  toWorld,
} from '../components/body';
import { Motor } from '../components/motor';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { defineController, vector } from '../ecs';
import type { Entity, ListRow, World } from '../ecs';
import { transformPoint } from '../math/pose';
import { rotate, unrotate } from '../math/rotation';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';

type MotorRow = ListRow<typeof Motor>;
type Rate = 'velocity' | 'angularVelocity';

export default defineController({
  tag: 'MotorController',
  doc: 'Drives a body with motors, each of which acts while one of its keys is held.',
  lists: { motors: Motor },
  state: {
    velocity: vector({ unit: 'm/s', doc: "What its motors last set, in the body's axes." }),
    angularVelocity: vector({ unit: 'deg/s', doc: 'Likewise.' }),
  },
  update(world, entity, self) {
    const running = self.motors.filter((motor) => world.input.value(motor.key) > 0);
    for (const motor of running) push(world, entity, motor);
    for (const rate of ['velocity', 'angularVelocity'] as const) {
      setRate(world, entity, rate, sumOfRates(world, running, rate), self[rate]);
    }
    if (running.length > 0) cancelDrag(world, entity, self.velocity, self.angularVelocity);
  },
});

/** A stick that is pushed half way gives half of the force. */
function push(world: World, entity: Entity, motor: MotorRow): void {
  const throttle = world.input.value(motor.key);
  const force = vec3.scale(vec3.create(), motor.force, throttle);
  addLocalTorque(world, entity, vec3.scale(vec3.create(), motor.torque, throttle));
  if (!motor.position) return addLocalForce(world, entity, force);

  const point = vec3.scale(vec3.create(), motor.position, world.get(entity, Transform).scale);
  transformPoint(point, point, poseOf(world, entity));
  addForceAt(world, entity, toWorld(world, entity, force), point);
}

function sumOfRates(world: World, motors: readonly MotorRow[], rate: Rate): vec3 {
  const sum = vec3.create();
  for (const motor of motors) vec3.scaleAndAdd(sum, sum, motor[rate], world.input.value(motor.key));
  return sum;
}

/** Sets the motion along the axes that are or were just driven, and leaves the rest to physics. */
function setRate(world: World, entity: Entity, rate: Rate, wanted: ReadonlyVec3, last: vec3): void {
  if (vec3.exactEquals(wanted, ZERO) && vec3.exactEquals(last, ZERO)) return;

  const motion = world.get(entity, RigidBody)[rate];
  // What was set a tick ago points along the axes that the body had then.
  const { previousRotation } = world.get(entity, Transform);
  const local = unrotate(vec3.create(), motion, previousRotation);
  for (let axis = 0; axis < 3; axis++) {
    if (last[axis] !== 0) local[axis] = 0;
  }
  const kept = toLocal(world, entity, rotate(local, local, previousRotation));
  for (let axis = 0; axis < 3; axis++) {
    if (wanted[axis] !== 0) kept[axis] = wanted[axis];
  }
  vec3.copy(motion, toWorld(world, entity, kept));
  vec3.copy(last, wanted);
}

/** Without this, drag would take some of a set rate away within each tick. */
function cancelDrag(
  world: World,
  entity: Entity,
  velocity: ReadonlyVec3,
  spin: ReadonlyVec3,
): void {
  const { mass, drag, angularDrag } = world.get(entity, RigidBody);
  const momentum = timesInertia(world, entity, spin);
  addLocalForce(world, entity, vec3.scale(vec3.create(), velocity, mass * drag));
  addLocalTorque(world, entity, vec3.scale(momentum, momentum, angularDrag));
}
