import { modelOf } from '../../components/body';
import { Collider } from '../../components/collider';
import type { Motor } from '../../components/motor';
import { Transform } from '../../components/transform';
import type { Entity, ListRow, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';

type AxisWords = readonly (readonly [negative: string, positive: string])[];

const PUSHES: AxisWords = [
  ['thrust back', 'thrust forward'],
  ['slide down', 'slide up'],
  ['slide left', 'slide right'],
];

const TURNS: AxisWords = [
  ['roll left', 'roll right'],
  ['yaw right', 'yaw left'],
  ['pitch down', 'pitch up'],
];

/** An axis with less than this share of the whole is not worth a mention. */
const MENTIONED_SHARE = 0.25;

/** Says what a motor without a label does, such as "Thrust forward, yaw left". */
export function describeMotor(world: World, body: Entity, motor: ListRow<typeof Motor>): string {
  const torque = vec3.add(vec3.create(), motor.torque, offCenterTorque(world, body, motor));
  const phrases = new Set([
    ...describe(motor.force, PUSHES),
    ...describe(motor.velocity, PUSHES),
    ...describe(torque, TURNS),
    ...describe(motor.angularVelocity, TURNS),
  ]);
  const sentence = [...phrases].join(', ') || 'nothing';
  return sentence[0].toUpperCase() + sentence.slice(1);
}

function offCenterTorque(world: World, body: Entity, motor: ListRow<typeof Motor>): vec3 {
  const arm = vec3.create();
  if (!motor.position || !world.has(body, Collider)) return arm;

  vec3.subtract(arm, motor.position, modelOf(world, body).centerOfMass);
  vec3.scale(arm, arm, world.get(body, Transform).scale);
  return vec3.cross(arm, arm, motor.force);
}

function describe(vector: ReadonlyVec3, words: AxisWords): string[] {
  const least = MENTIONED_SHARE * vec3.length(vector);
  return words.flatMap(([negative, positive], axis) => {
    if (Math.abs(vector[axis]) <= least) return [];
    return vector[axis] < 0 ? negative : positive;
  });
}
