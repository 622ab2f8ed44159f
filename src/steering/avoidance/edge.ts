/** Finding the outline of whatever blocks a line of sight. */
import { cos, radians, sin } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Hit } from '../../physics/queries';
import { pointAlong } from '../kinematics';

/** Fine near the line, so that the search does not step over a hole such as a gate. */
const FAN = [2, 5, 10, 20, 35, 55, 75, 95, 120, 150, 175].map(radians);
const HALVINGS = 4;

/** Casts the ship's width from where it is. */
export type Probe = (direction: ReadonlyVec3, maxDistance: number) => Hit | undefined;

export interface EdgeSearch {
  /** The blocked direction, and the one at right angles to it that the search swings towards. */
  readonly line: ReadonlyVec3;
  readonly side: ReadonlyVec3;
  readonly blocker: Hit;
  /** How far a direction must be clear. */
  readonly length: number;
  /** How far outside the edge to pass. */
  readonly berth: number;
}

/** The way from the ship to a point beside the edge; `undefined` if that side is closed. */
export function findEdge(probe: Probe, search: EdgeSearch): vec3 | undefined {
  const { line, side, blocker, length, berth } = search;
  const swung = (angle: number): vec3 =>
    pointAlong(vec3.scale(vec3.create(), line, cos(angle)), side, sin(angle));
  let blocked = { angle: 0, distance: blocker.distance };
  const isClear = (angle: number): boolean => {
    const hit = probe(swung(angle), length);
    if (hit) blocked = { angle, distance: hit.distance };
    return !hit;
  };

  let clear = FAN.find(isClear);
  if (clear === undefined) return undefined;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle: number = (blocked.angle + clear) / 2;
    if (isClear(middle)) clear = middle;
  }

  const edge = vec3.scale(vec3.create(), swung(clear), blocked.distance + berth);
  return vec3.scaleAndAdd(edge, edge, swung(clear + Math.PI / 2), berth);
}
