import { ZERO } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { Rows } from '../../../render/instances/rows';
import type { Stage } from '../../../render/stage';
import softFragment from './glow.frag?raw';
import vertex from './glow.vert?raw';

export interface Glow {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** From the centre to one end of a streak. Without it the glow is round. */
  reach?: ReadonlyVec3;
  radius: number;
  /** Linear. */
  color: ReadonlyVec3;
  brightness: number;
}

/** Soft spots and streaks of added light, in one draw call. They need no sorting. */
export class Glows {
  private readonly rows = new Rows({ a_Center: 3, a_Reach: 3, a_Radius: 1, a_Color: 4 });

  constructor(stage: Stage, fragment = softFragment) {
    stage.add({ vertex, fragment, instances: this.rows, blend: 'additive' });
  }

  clear(): void {
    this.rows.clear();
  }

  add({ center, reach = ZERO, radius, color, brightness }: Glow): void {
    this.rows.push(...center, ...reach, radius, ...color, brightness);
  }
}
