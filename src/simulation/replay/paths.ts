/** Where the named ships went, so that a replay that comes out differently can still show it. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { Attached } from '../../components/attached';
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import type { Level } from '../../level/level';
import { pack, unpack } from '../packing';

/** The player comes first, and then the ships in the order that their controllers run. */
const MAX_SHIPS = 32;

/** Ticks between samples. It doubles each time this many more poses are held, about 12 MB. */
const INTERVAL = 6;
const POSES_PER_DOUBLING = 200_000;

/** A pose is a position and a quaternion, in centimetres and in steps of about 0.1°. */
export const POSE_LENGTH = 7;
const STEPS = [100, 100, 100, 1000, 1000, 1000, 1000];

const shipSchema = v.object({
  name: v.string(),
  isPlayer: v.boolean(),
  /** Enough to draw it by, if the replay has lost it. */
  mesh: v.optional(v.string()),
  tint: v.optional(v.pipe(v.array(v.pipe(v.number(), v.finite())), v.length(3))),
  scale: v.pipe(v.number(), v.finite(), v.gtValue(0)),
});

export type Ship = v.InferOutput<typeof shipSchema>;

/** One ship, for as long as it lived. */
export interface Path extends Ship {
  /** Counted from the start of the recording. */
  readonly ticks: readonly number[];
  /** For each tick, a position and a quaternion. */
  readonly poses: Float64Array;
}

/** Every ship at one tick. */
export interface Sample {
  readonly tick: number;
  /** Samples share this for as long as the ships are the same. */
  readonly ships: readonly Ship[];
  readonly poses: Float64Array;
  /** The poses in this sample and all before it. */
  readonly total: number;
}

export function isSampleDue(tick: number, last: Sample): boolean {
  return tick - last.tick >= INTERVAL * (1 << Math.floor(last.total / POSES_PER_DOUBLING));
}

export function takeSample(world: World, level: Level, tick: number, last?: Sample): Sample {
  const entities = namedShips(world, last);
  const { position, rotation } = world.readColumns(Transform);
  const poses = new Float64Array(POSE_LENGTH * entities.length);
  entities.forEach((entity, index) => {
    poses.set(position.subarray(3 * entity, 3 * entity + 3), POSE_LENGTH * index);
    poses.set(rotation.subarray(4 * entity, 4 * entity + 4), POSE_LENGTH * index + 3);
  });

  const isSame =
    last?.ships.length === entities.length &&
    entities.every((entity, index) => world.nameOf(entity) === last.ships[index].name);
  const ships = isSame ? last.ships : entities.map((entity) => describeShip(world, level, entity));
  return { tick, ships, poses, total: (last?.total ?? 0) + entities.length };
}

function namedShips(world: World, last?: Sample): Entity[] {
  const ships = new Set<Entity>();
  function consider(entity: Entity | undefined): void {
    if (entity === undefined || world.find(world.nameOf(entity) ?? '') !== entity) return;
    const isShip = world.has(entity, Transform) && !world.has(entity, Attached);
    if (isShip && ships.size < MAX_SHIPS) ships.add(entity);
  }

  // A path that ends is a ship that was lost, so none may be crowded out.
  for (const { name } of last?.ships ?? []) consider(world.find(name));
  consider(world.resolve(world.player));
  for (const { entity } of world.controllers.all) {
    if (ships.size === MAX_SHIPS) break;
    consider(entity);
  }
  return [...ships];
}

function describeShip(world: World, level: Level, entity: Entity): Ship {
  const { mesh, tint } = world.readColumns(Renderable);
  const look = world.has(entity, Renderable) && {
    mesh: level.meshes[mesh[entity]]?.name,
    tint: [...tint.subarray(3 * entity, 3 * entity + 3)],
  };
  return {
    name: world.nameOf(entity)!,
    isPlayer: world.refer(entity) === world.player,
    scale: world.readColumns(Transform).scale[entity],
    ...look,
  };
}

// In a recording, each of a path's eight series is stored as its second differences, which are small.

const series = v.array(v.pipe(v.number(), v.finite()));
const pathsSchema = v.array(
  v.pipe(
    v.object({
      ...shipSchema.entries,
      ticks: v.pipe(series, v.nonEmpty()),
      parts: v.pipe(v.array(series), v.length(POSE_LENGTH)),
    }),
    v.check(({ ticks, parts }) => parts.every(({ length }) => length === ticks.length)),
  ),
);

export function encodePaths(samples: readonly Sample[]): string {
  const paths: v.InferOutput<typeof pathsSchema> = [];
  let living = new Map<string, (typeof paths)[number]>();
  for (const { tick, ships, poses } of samples) {
    const before = living;
    living = new Map();
    ships.forEach((ship, index) => {
      const path = before.get(ship.name) ?? { ...ship, ticks: [], parts: STEPS.map(() => []) };
      if (!before.has(ship.name)) paths.push(path);
      living.set(ship.name, path);
      path.ticks.push(tick);
      STEPS.forEach((steps, part) => {
        const value = Math.round(steps * poses[POSE_LENGTH * index + part]);
        path.parts[part].push(Number.isFinite(value) ? value + 0 : 0);
      });
    });
  }

  const shrink = (values: number[]): number[] => differences(differences(values));
  return toBase64(
    pack(
      paths.map((path) => ({ ...path, ticks: shrink(path.ticks), parts: path.parts.map(shrink) })),
    ),
  );
}

/** Throws if the text holds no paths. */
export function decodePaths(text: string): Path[] {
  return v.parse(pathsSchema, unpack(fromBase64(text))).map(({ ticks, parts, ...ship }) => {
    const poses = new Float64Array(POSE_LENGTH * ticks.length);
    parts.forEach((values, part) => {
      sums(sums(values)).forEach(
        (value, i) => (poses[POSE_LENGTH * i + part] = value / STEPS[part]),
      );
    });
    return { ...ship, ticks: sums(sums(ticks)), poses };
  });
}

function differences(values: readonly number[]): number[] {
  return values.map((value, index) => value - (values[index - 1] ?? 0));
}

function sums(values: readonly number[]): number[] {
  let sum = 0;
  return values.map((value) => (sum += value));
}
