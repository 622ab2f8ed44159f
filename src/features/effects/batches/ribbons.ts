import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { Rows } from '../../../render/instances/rows';
import type { Stage } from '../../../render/stage';
import fragment from './ribbon.frag?raw';
import vertex from './ribbon.vert?raw';

export interface RibbonPoint {
  /** From the camera, in world axes. */
  position: ReadonlyVec3;
  /** From 0 when new to 1 when faded away. */
  age: number;
}

/** Strips of added light that turn their flat side to the camera, in one draw call. */
export class Ribbons {
  private readonly rows = new Rows({
    a_From: 4,
    a_FromTangent: 3,
    a_To: 4,
    a_ToTangent: 3,
    a_Color: 3,
    a_Width: 1,
  });

  constructor(stage: Stage) {
    stage.add({ vertex, fragment, instances: this.rows, blend: 'additive' });
  }

  clear(): void {
    this.rows.clear();
  }

  add(points: readonly RibbonPoint[], width: number, color: ReadonlyVec3): void {
    // The pieces on both sides of a point share its tangent, so they meet without a gap.
    const joints = points.map((point, index) => {
      const [before, after] = [points[index - 1] ?? point, points[index + 1] ?? point];
      const tangent = vec3.subtract(vec3.create(), after.position, before.position);
      return [...point.position, point.age, ...tangent];
    });
    for (let index = 1; index < joints.length; index++) {
      this.rows.push(...joints[index - 1], ...joints[index], ...color, width);
    }
  }
}
