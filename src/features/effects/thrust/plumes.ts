/** Where gas leaves a ship, and which way. */
import { Flame } from '../../../components/thrusters';
import { Transform } from '../../../components/transform';
import type { Entity, World } from '../../../ecs';
import { transformPoint } from '../../../math/pose';
import type { ReadonlyPose } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Effort } from './efforts';
import type { Extremities } from './extremities';

export interface Plume {
  mouth: ReadonlyVec3;
  /** The way the gas goes; of length 1 at full thrust. */
  exhaust: ReadonlyVec3;
  /** A flame's radius, or a puff's length. */
  size: number;
}

/** As shares of the ship's length. */
const DEFAULT_NOZZLE_RADIUS = 0.07;
const PUFF_LENGTH = 0.22;

/** The plumes are in the axes that `pose` is given in. */
export function plumesOf(
  world: World,
  ship: Entity,
  { pose, effort, ends }: { pose: ReadonlyPose; effort: Effort; ends: Extremities },
): { flames: Plume[]; puffs: Plume[] } {
  const { scale } = world.get(ship, Transform);
  const place = (mouth: ReadonlyVec3, exhaust: ReadonlyVec3, size: number): Plume => ({
    mouth: transformPoint(vec3.create(), vec3.scale(vec3.create(), mouth, scale), pose),
    exhaust: rotate(vec3.create(), exhaust, pose.rotation),
    size: size * scale,
  });

  const length = ends.nose[0] - ends.tail[0];
  const listed = world.rows(ship, Flame);
  const atTail = { position: [ends.tail[0], 0, 0], radius: DEFAULT_NOZZLE_RADIUS * length };
  const nozzles = listed.length > 0 ? listed : [atTail];
  const aft = [-Math.max(effort.push[0], 0), 0, 0];
  return {
    flames: nozzles.map(({ position, radius }) => place(position, aft, radius)),
    puffs: Object.values(ends).map((end) => place(end, puffAt(end, effort), PUFF_LENGTH * length)),
  };
}

/** Gas leaves against the way that this end of the ship is pushed. Forward is the engines' job. */
function puffAt(end: ReadonlyVec3, { push, turn }: Effort): vec3 {
  const exhaust = vec3.cross(vec3.create(), vec3.normalize(vec3.create(), end), turn);
  return vec3.subtract(exhaust, exhaust, [Math.min(push[0], 0), push[1], push[2]]);
}
