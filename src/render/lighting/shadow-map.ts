import { BUFFER_BITS, Framebuffer } from 'pixi.js';
import { mat4, RIGHT, UP, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../camera/camera';
import { Pass, type DrawableSpec } from '../gpu/drawable';
import type { Gpu } from '../gpu/gpu';
import vertex from './caster.vert?raw';

/** The near map holds what the camera looks at. The far one, this much wider, holds a station. */
const FAR_WIDENING = 36;

/** Of the near map's radius, against the distance to what the camera looks at. */
const NEAR_RADIUS = 1.1;

/** Shadows are cast from this many radii towards the sun. */
const DEPTH_RADII = 12;

/** The sun's shadows: two maps of depth, side by side in one texture. */
export class ShadowMap {
  private readonly casters: Pass[] = [];
  private readonly framebuffer = new Framebuffer(1, 1).addDepthTexture();

  constructor(private readonly gpu: Gpu) {}

  addCaster({ shape, instances, uniforms }: DrawableSpec): void {
    // Only depth is kept, and seen from the sun it is linear, so there is nothing to work out.
    const fragment = 'void main() {}';
    const spec = { vertex, fragment, shape, instances, uniforms, depth: 'write' } as const;
    this.casters.push(new Pass(this.gpu, spec));
  }

  /** `size` is the edge of each map in texels, or 0 for no shadows. */
  draw(camera: Camera, size: number): void {
    const { framebuffer, gpu } = this;
    const { renderer, uniforms } = gpu;
    uniforms.u_Shadows = framebuffer.depthTexture;
    uniforms.u_ShadowSize = size;
    if (size === 0) return;

    const radius = NEAR_RADIUS * camera.focusDistance;
    const near = vec3.subtract(vec3.create(), camera.focus, camera.position);
    const farRadius = FAR_WIDENING * radius;
    const far = vec3.scale(vec3.create(), uniforms.u_CameraForward, farRadius / 2);
    fitMap(uniforms.u_NearShadow, uniforms.u_SunDirection, near, radius);
    fitMap(uniforms.u_FarShadow, uniforms.u_SunDirection, far, farRadius);
    snapToTexels(uniforms.u_FarShadow, camera.position, size);

    if (framebuffer.height !== size) framebuffer.resize(2 * size, size);
    renderer.framebuffer.bind(framebuffer);
    gpu.allowDepthClear();
    renderer.framebuffer.clear(0, 0, 0, 0, BUFFER_BITS.DEPTH);
    [uniforms.u_NearShadow, uniforms.u_FarShadow].forEach((u_ToMap, index) => {
      renderer.framebuffer.setViewport(index * size, 0, size, size);
      for (const caster of this.casters) caster.run({ u_ToMap });
    });
  }

  destroy(): void {
    for (const caster of this.casters) caster.destroy();
    this.framebuffer.depthTexture.destroy();
    this.framebuffer.dispose();
  }
}

/** Makes the matrix that takes a box about `center`, seen from the sun, to clip space. */
function fitMap(out: mat4, toSun: ReadonlyVec3, center: ReadonlyVec3, radius: number): void {
  const up = Math.abs(toSun[1]) < 0.9 ? UP : RIGHT;
  const view = mat4.lookAt(mat4.create(), ZERO, vec3.negate(vec3.create(), toSun), up);
  mat4.ortho(out, -radius, radius, -radius, radius, -DEPTH_RADII * radius, DEPTH_RADII * radius);
  mat4.multiply(out, out, view);
  mat4.translate(out, out, vec3.negate(vec3.create(), center));
}

/** Pins the grid of texels to the world, so that edges do not crawl as the camera moves. */
function snapToTexels(toMap: mat4, eye: ReadonlyVec3, size: number): void {
  const origin = vec3.transformMat4(vec3.create(), vec3.negate(vec3.create(), eye), toMap);
  const texel = 2 / size;
  for (const axis of [0, 1])
    toMap[12 + axis] += Math.round(origin[axis] / texel) * texel - origin[axis];
}
