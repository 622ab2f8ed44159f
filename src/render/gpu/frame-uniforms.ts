/** The uniforms that any shader may declare and use. The .glsl files say what they mean. */
import type { BaseTexture } from 'pixi.js';
import { rotate } from '../../math/rotation';
import { mat4, NOSE, RIGHT, UP, vec3, ZERO } from '../../math/vector';
import type { Lens } from '../camera/lens';
import type { Size } from './gpu';

/** The size of the arrays in shading.glsl. */
const MAX_LIGHTS = 8;

/** Nothing nearer than this is drawn, in metres. There is no far plane. */
const NEAR = 0.05;

/**
 * Keeps far things inside the clip volume despite rounding. Depth itself comes from `writeDepth`.
 */
const CLIP_DEPTH_LIMIT = 0.999;

export interface FrameUniforms {
  u_ViewProjection: mat4;
  u_CameraRight: vec3;
  u_CameraUp: vec3;
  u_CameraForward: vec3;
  u_Viewport: number[];
  u_PixelAngle: number;
  u_Time: number;
  u_SunDirection: vec3;
  u_SunColor: vec3;
  u_SunGlare: number;
  u_SunRadius: number;
  u_Sky: BaseTexture | null;
  u_SkyLevels: number;
  u_Ambient: number;
  u_NearestPlanet: number[];
  u_PlanetShine: vec3;
  u_Shadows: BaseTexture | null;
  u_ShadowSize: number;
  u_NearShadow: mat4;
  u_FarShadow: mat4;
  u_LightCount: number;
  u_LightPlaces: Float32Array;
  u_LightColors: Float32Array;
  u_LightCones: Float32Array;
}

export function createFrameUniforms(): FrameUniforms {
  return {
    u_ViewProjection: mat4.create(),
    u_CameraRight: vec3.create(),
    u_CameraUp: vec3.create(),
    u_CameraForward: vec3.create(),
    u_Viewport: [1, 1],
    u_PixelAngle: 1,
    u_Time: 0,
    u_SunDirection: vec3.create(),
    u_SunColor: vec3.create(),
    u_SunGlare: 0,
    u_SunRadius: 0,
    u_Sky: null,
    u_SkyLevels: 0,
    u_Ambient: 0,
    u_NearestPlanet: [0, 0, 0, 0],
    u_PlanetShine: vec3.create(),
    u_Shadows: null,
    u_ShadowSize: 0,
    u_NearShadow: mat4.create(),
    u_FarShadow: mat4.create(),
    u_LightCount: 0,
    u_LightPlaces: new Float32Array(4 * MAX_LIGHTS),
    u_LightColors: new Float32Array(3 * MAX_LIGHTS),
    u_LightCones: new Float32Array(4 * MAX_LIGHTS),
  };
}

const view = mat4.create();

/** The camera stands at the origin: 32 bits could not hold its place in the world. */
export function setViewUniforms(
  uniforms: FrameUniforms,
  lens: Lens,
  picture: Size,
  time: number,
): void {
  rotate(uniforms.u_CameraForward, NOSE, lens.rotation);
  rotate(uniforms.u_CameraUp, UP, lens.rotation);
  rotate(uniforms.u_CameraRight, RIGHT, lens.rotation);

  const projection = mat4.perspective(
    uniforms.u_ViewProjection,
    lens.fov,
    lens.aspect,
    NEAR,
    Infinity,
  );
  projection[10] *= CLIP_DEPTH_LIMIT;
  mat4.lookAt(view, ZERO, uniforms.u_CameraForward, uniforms.u_CameraUp);
  mat4.multiply(uniforms.u_ViewProjection, projection, view);

  uniforms.u_Viewport = [picture.width, picture.height];
  uniforms.u_PixelAngle = (2 * Math.tan(lens.fov / 2)) / picture.height;
  uniforms.u_Time = time;
}
