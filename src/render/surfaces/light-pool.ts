import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { FrameUniforms } from '../gpu/frame-uniforms';

export interface Lamp {
  /** In the world. */
  readonly position: ReadonlyVec3;
  /** Linear, times the strength: 1 is as bright, close up, as the sun. */
  readonly color: ReadonlyVec3;
  /** Where it has faded to nothing, in metres. */
  readonly range: number;
  /** Makes it a spot: its unit direction, and its width in radians. */
  readonly cone?: { readonly direction: ReadonlyVec3; readonly angle: number };
}

/** Below any cosine, so that every direction lies well inside the cone. */
const NO_CONE = -2;

const offset = vec3.create();

/**
 * Gathers a frame's lamps. The shaders have a fixed number of slots, so none is ever recompiled.
 */
export class LightPool {
  private lamps: Lamp[] = [];

  add(lamp: Lamp): void {
    this.lamps.push({
      ...lamp,
      position: vec3.clone(lamp.position),
      color: vec3.clone(lamp.color),
    });
  }

  /** Hands the shaders the lamps that light most of the view, and forgets them all. */
  flush(uniforms: FrameUniforms, eye: ReadonlyVec3, slots: number): void {
    const weightOf = ({ position, color, range }: Lamp): number =>
      (vec3.length(color) * range) / (range + vec3.distance(position, eye));
    const chosen = this.lamps.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, slots);

    chosen.forEach(({ position, color, range, cone }, slot) => {
      const edge = cone ? Math.cos(cone.angle / 2) : NO_CONE;
      uniforms.u_LightPlaces.set([...vec3.subtract(offset, position, eye), range], 4 * slot);
      uniforms.u_LightColors.set([...color], 3 * slot);
      uniforms.u_LightCones.set([...(cone?.direction ?? ZERO), edge], 4 * slot);
    });
    uniforms.u_LightCount = chosen.length;
    this.lamps = [];
  }
}
