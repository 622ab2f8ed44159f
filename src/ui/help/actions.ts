/** What the player can do in a level, read from the `keys` fields of the ship's controllers. */
import { modelOf } from '../../components/body';
import { Collider } from '../../components/collider';
import { Motor } from '../../components/motor';
import { seatOf, shipOfSeat } from '../../components/seated';
import { Transform } from '../../components/transform';
import type { Entity, Fields, Keys, ListRow, World } from '../../ecs';
import type { Action } from '../../input/action';
import { vec3, type ReadonlyVec3 } from '../../math/vector';

type AnyRow = Readonly<Record<string, unknown>>;

/** Those of the seat's ship come first. Entities that no other seat flies may take input too. */
export function actionsIn(world: World, seat = 0): Action[] {
  const player = world.resolve(shipOfSeat(world, seat));
  const entities = world.controllers.entities.filter(
    (each) => (seatOf(world, each) ?? seat) === seat,
  );
  const playerFirst = entities.toSorted((a, b) => Number(b === player) - Number(a === player));
  return mergeByLabel(playerFirst.flatMap((entity) => actionsOf(world, entity)));
}

function actionsOf(world: World, entity: Entity): Action[] {
  return world.controllers
    .on(entity)
    .flatMap(({ controller, self }) => [
      ...actionsOfRow(controller.fields, self),
      ...Object.entries(controller.lists).flatMap(([key, list]) =>
        (self[key] as readonly AnyRow[]).flatMap((row) =>
          list === Motor
            ? motorAction(world, entity, row as ListRow<typeof Motor>)
            : actionsOfRow(list.row.fields, row),
        ),
      ),
    ]);
}

function actionsOfRow(fields: Fields, row: AnyRow): Action[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    if (field.kind !== 'keys') return [];
    return { label: field.label ?? spellOut(key), controls: (row[key] as Keys | undefined) ?? [] };
  });
}

function motorAction(world: World, body: Entity, motor: ListRow<typeof Motor>): Action {
  const effect = describeMotor(world, body, motor);
  const controls = motor.key;
  return motor.label ? { label: motor.label, controls, effect } : { label: effect, controls };
}

/** `dropCargo` becomes "Drop cargo". */
function spellOut(fieldName: string): string {
  const words = fieldName.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

export function mergeByLabel(actions: readonly Action[]): Action[] {
  const merged = new Map<string, Action>();
  for (const action of actions) {
    if (action.controls.length === 0) continue;
    const first = merged.get(action.label) ?? action;
    const controls = [...new Set([...first.controls, ...action.controls])];
    // Thrusters that share a label, as a pair that pitches does, have no one effect but the label's.
    const effect = first.effect === action.effect ? first.effect : undefined;
    merged.set(action.label, { label: action.label, controls, effect });
  }
  return [...merged.values()];
}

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
function describeMotor(world: World, body: Entity, motor: ListRow<typeof Motor>): string {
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
