/** Puts the ships of a replay that has gone astray where they were in the flight. */
import { childrenOf } from '../../components/attached';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { followParent, Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { EMPTY_PREFAB, withComponent } from '../../ecs/prefab';
import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Level } from '../../level/level';
import { clamp } from '../../math/scalar';
import { quat, vec3 } from '../../math/vector';
import { POSE_LENGTH, type Path } from './paths';

/** Call it after a tick. A ship that the replay has lost too soon is brought back, as a mere shape. */
export function followPaths(
  world: World,
  level: Level,
  paths: readonly Path[],
  tick: number,
): void {
  const flying = paths.filter(({ ticks }) => ticks[0] <= tick && tick <= ticks.at(-1)!);
  for (const { name, ticks } of paths) {
    const isOver = ticks.at(-1)! < tick && !flying.some((path) => path.name === name);
    const ship = isOver ? world.find(name) : undefined;
    if (ship !== undefined) world.destroy(ship);
  }

  for (const path of flying) {
    const motion = motionAt(path, tick);
    const ship = world.find(path.name) ?? spawnStandIn(world, level, path, motion);
    if (!world.has(ship, Transform)) continue;
    const { position, rotation, velocity } = motion;
    Object.assign(world.get(ship, Transform), { position, rotation });
    if (world.has(ship, RigidBody)) {
      Object.assign(world.get(ship, RigidBody), { velocity, angularVelocity: [0, 0, 0] });
    }
    carryChildren(world, ship);
  }
  world.flush();
}

function carryChildren(world: World, parent: Entity): void {
  for (const child of childrenOf(world, parent)) {
    followParent(world, child, parent);
    carryChildren(world, child);
  }
}

function spawnStandIn(world: World, level: Level, path: Path, motion: Motion): Entity {
  const { name, scale, tint, isPlayer } = path;
  const { position, rotation } = motion;
  const mesh = level.meshes.findIndex((each) => each.name === path.mesh);
  const placed = withComponent({ ...EMPTY_PREFAB, name }, Transform, { position, rotation, scale });
  const ship = world.spawn(mesh < 0 ? placed : withComponent(placed, Renderable, { mesh, tint }));
  if (isPlayer) world.player = ship;
  return world.idOf(ship);
}

export interface Motion {
  readonly position: vec3;
  readonly rotation: quat;
  readonly velocity: vec3;
}

/** Along a Catmull–Rom spline through the samples. */
export function motionAt({ ticks, poses }: Path, tick: number): Motion {
  const index = Math.max(0, lastAtOrBefore(ticks, tick));
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => clamp(index + step, 0, ticks.length - 1));
  const span = ticks[c] - ticks[b];
  const share = span > 0 ? clamp((tick - ticks[b]) / span, 0, 1) : 0;
  const at = (sample: number, part: number): number => poses[POSE_LENGTH * sample + part];
  const slope = (from: number, to: number, part: number): number =>
    from === to ? 0 : (at(to, part) - at(from, part)) / (ticks[to] - ticks[from]);

  const position = vec3.create();
  const velocity = vec3.create();
  for (let axis = 0; axis < 3; axis++) {
    const [start, mean, end] = [slope(a, c, axis), slope(b, c, axis), slope(b, d, axis)];
    const square = 3 * mean - 2 * start - end;
    const cube = start + end - 2 * mean;
    position[axis] = at(b, axis) + span * share * (start + share * (square + share * cube));
    velocity[axis] = TICKS_PER_SECOND * (start + share * (2 * square + 3 * share * cube));
  }

  const [from, to] = [b, c].map((sample) =>
    quat.fromValues(at(sample, 3), at(sample, 4), at(sample, 5), at(sample, 6)),
  );
  if (quat.dot(from, to) < 0) quat.scale(to, to, -1);
  return { position, velocity, rotation: quat.normalize(from, quat.lerp(from, from, to, share)) };
}

function lastAtOrBefore(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
