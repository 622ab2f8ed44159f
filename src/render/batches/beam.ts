/** Straight lines with depth: rays of light and solid cords. */
import { clamp } from '../../math/scalar';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { Rows } from '../gpu/rows';
import type { Stage } from '../stage';
import fragment from './beam.frag?raw';
import vertex from './beam.vert?raw';

/** A straight line in the scene. */
export interface BeamLine {
  /** Both are from the camera, in world axes. */
  from: ReadonlyVec3;
  to: ReadonlyVec3;
  /** In metres. A line that would be thinner than a few pixels is drawn fainter instead. */
  width: number;
  /** Linear. */
  color: ReadonlyVec3;
  /** Of a ray. It is 1 if left out. */
  brightness?: number;
  /** A round cord that the sun lights, in place of a ray of added light. */
  isSolid?: boolean;
}

const LAYOUT = { a_Near: 4, a_Far: 4, a_Across: 3, a_Size: 2, a_Color: 4 };

function distanceOf(data: Float32Array, start: number): number {
  return Math.hypot(data[start], data[start + 1], data[start + 2]);
}

/** Lasers, tractor beams and ropes. What is nearer hides them. */
export class BeamBatch {
  private readonly rays = new Rows(LAYOUT);
  private readonly cords = new Rows(LAYOUT);

  constructor(stage: Stage) {
    const spec = { vertex, fragment, distanceOf };
    stage.add({ ...spec, instances: this.rays, blend: 'additive' });
    stage.add({ ...spec, instances: this.cords, blend: 'alpha', defines: ['SOLID'] });
  }

  /** Call it at the start of each frame. */
  clear(): void {
    this.rays.clear();
    this.cords.clear();
  }

  add({ from, to, width, color, brightness = 1, isSolid }: BeamLine): void {
    const along = vec3.subtract(vec3.create(), to, from);
    const length = vec3.length(along);
    if (length === 0) return;
    const across = vec3.cross(vec3.create(), from, along);
    vec3.normalize(across, across);

    // Cut where it passes the camera, each half only recedes, so its two ends can set its least width.
    const cut = clamp(-vec3.dot(from, along) / length, 0, length);
    const nearest = vec3.scaleAndAdd(along, from, along, cut / length);
    const rows = isSolid ? this.cords : this.rays;
    const rest = [...across, length, width, ...color, brightness];
    if (cut > 0) rows.push(...nearest, cut, ...from, 0, ...rest);
    if (cut < length) rows.push(...nearest, cut, ...to, length, ...rest);
  }
}
