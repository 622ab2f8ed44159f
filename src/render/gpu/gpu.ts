/** The WebGL context, and the uniforms that all draws share. */
import {
  GC_MODES,
  Renderer,
  State,
  UniformGroup,
  type BaseTexture,
  type RenderTexture,
} from 'pixi.js';
import { rotate } from '../../math/rotation';
import { mat4, NOSE, RIGHT, UP, vec3, ZERO } from '../../math/vector';
import type { Lens } from '../camera/lens';

export interface DrawStats {
  drawCalls: number;
  triangles: number;
  points: number;
  /** Of instance rows. */
  uploadedBytes: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

const NO_WEBGL2 =
  'This game needs WebGL2, which this browser lacks or has switched off. ' +
  'Turn on hardware acceleration in its settings, or try a current Chrome, Firefox or Safari.';

const NO_FLOAT_TARGETS =
  'This game draws in 16-bit colour (EXT_color_buffer_half_float), which this browser or its ' +
  'graphics driver lacks. Try updating them, or another browser.';

/** Either lets us draw light brighter than white. Some phones have only the second. */
const FLOAT_TARGET_EXTENSIONS = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'];

const WRITES_DEPTH = new State();
const NOTHING_DRAWN: DrawStats = { drawCalls: 0, triangles: 0, points: 0, uploadedBytes: 0 };

/** The page's one graphics context, and what all draws share. */
export class Gpu {
  readonly renderer: Renderer;
  readonly uniforms = new FrameUniforms();
  readonly uniformGroup = new UniformGroup(this.uniforms);
  readonly stats = { ...NOTHING_DRAWN };
  /** What the GPU has refused to do, in words for the player, until the scene passes it on. */
  readonly faults = new Set<string>();
  /** True if the CPU does the drawing, as on test machines. */
  readonly isSoftware: boolean;
  /** Texels along an edge. */
  readonly maxTextureSize: number;

  constructor(private readonly canvas: HTMLCanvasElement) {
    // pixi.js would fall back on WebGL1 without a word. It is handed this same context below.
    const gl = canvas.getContext('webgl2', {
      alpha: false,
      depth: false,
      stencil: true,
      antialias: true,
      powerPreference: 'high-performance',
    });
    if (!gl) throw new Error(NO_WEBGL2);
    if (!enableFloatTargets(gl)) throw new Error(NO_FLOAT_TARGETS);

    this.isSoftware = /swiftshader|llvmpipe|basic render/i.test(driverName(gl));
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.renderer = new Renderer({ view: canvas, width: 1, height: 1 });
    // Its collector would drop the baked texture of a planet that is out of sight for a minute.
    this.renderer.textureGC.mode = GC_MODES.MANUAL;
    this.onRestore(() => {
      enableFloatTargets(gl);
      gl.getExtension('EXT_texture_filter_anisotropic');
    });
  }

  /** Calls back when a lost context has returned empty. Gives a function that stops it. */
  onRestore(callback: () => void): () => void {
    const listener = { contextChange: callback };
    this.renderer.runners.contextChange.add(listener);
    return () => this.renderer.runners.contextChange.remove(listener);
  }

  /** Gives the canvas a pixel for each of the screen's, and returns its size in CSS pixels. */
  fitToCanvas(): Size {
    const { renderer, canvas } = this;
    const width = Math.max(1, canvas.clientWidth);
    const height = Math.max(1, canvas.clientHeight);
    const isFitted =
      renderer.resolution === devicePixelRatio &&
      canvas.width === Math.round(width * devicePixelRatio) &&
      canvas.height === Math.round(height * devicePixelRatio);
    if (!isFitted) {
      renderer.resolution = devicePixelRatio;
      renderer.resize(width, height);
    }
    return renderer.screen;
  }

  /** False if the GPU lacks the target's format, its multisampling, or the memory for it. */
  canDrawTo(target: RenderTexture): boolean {
    const { gl, renderTexture } = this.renderer;
    renderTexture.bind(target);
    const status = gl.checkFramebufferStatus(gl.FRAMEBUFFER);
    renderTexture.bind();
    return status === gl.FRAMEBUFFER_COMPLETE;
  }

  /** Depth is cleared only while it may be written, and the last draw may have forbidden that. */
  allowDepthClear(): void {
    this.renderer.state.set(WRITES_DEPTH);
  }

  /** Waits, without blocking the page, until the GPU has done all that it was asked. */
  async waitUntilIdle(): Promise<void> {
    const { gl } = this.renderer;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (
      fence &&
      gl.clientWaitSync(fence, gl.SYNC_FLUSH_COMMANDS_BIT, 0) === gl.TIMEOUT_EXPIRED
    ) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    gl.deleteSync(fence);
  }

  resetStats(): void {
    Object.assign(this.stats, NOTHING_DRAWN);
  }
}

function enableFloatTargets(gl: WebGL2RenderingContext): boolean {
  return FLOAT_TARGET_EXTENSIONS.some((name) => gl.getExtension(name));
}

function driverName(gl: WebGL2RenderingContext): string {
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  return gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

/** The size of the arrays in pbr.glsl. */
const MAX_LIGHTS = 8;

/** Nothing nearer than this is drawn, in metres. There is no far plane. */
const NEAR = 0.05;

/**
 * Keeps far things inside the clip volume despite rounding. Depth itself comes from `writeDepth`.
 */
const CLIP_DEPTH_LIMIT = 0.999;

const view = mat4.create();

/** The uniforms that any shader may declare and use. The .glsl files say what they mean. */
export class FrameUniforms {
  u_ViewProjection = mat4.create();
  u_CameraRight = vec3.create();
  u_CameraUp = vec3.create();
  u_CameraForward = vec3.create();
  u_Viewport = [1, 1];
  u_PixelAngle = 1;
  u_Time = 0;
  u_SunDirection = vec3.create();
  u_SunColor = vec3.create();
  u_SunGlare = 0;
  u_SunRadius = 0;
  u_Sky: BaseTexture | null = null;
  u_SkyLevels = 0;
  u_Ambient = 0;
  u_NearestPlanet = [0, 0, 0, 0];
  u_PlanetAlbedo = vec3.create();
  u_Shadows: BaseTexture | null = null;
  u_ShadowSize = 0;
  u_NearShadow = mat4.create();
  u_FarShadow = mat4.create();
  u_LightCount = 0;
  u_LightPlaces = new Float32Array(4 * MAX_LIGHTS);
  u_LightColors = new Float32Array(3 * MAX_LIGHTS);
  u_LightCones = new Float32Array(4 * MAX_LIGHTS);

  /** The camera stands at the origin: 32 bits could not hold its place in the world. */
  setView({ rotation, fov, aspect }: Lens, target: Size, time: number): void {
    rotate(this.u_CameraForward, NOSE, rotation);
    rotate(this.u_CameraUp, UP, rotation);
    rotate(this.u_CameraRight, RIGHT, rotation);

    const projection = mat4.perspective(this.u_ViewProjection, fov, aspect, NEAR, Infinity);
    projection[10] *= CLIP_DEPTH_LIMIT;
    mat4.lookAt(view, ZERO, this.u_CameraForward, this.u_CameraUp);
    mat4.multiply(this.u_ViewProjection, projection, view);

    this.u_Viewport = [target.width, target.height];
    this.u_PixelAngle = (2 * Math.tan(fov / 2)) / target.height;
    this.u_Time = time;
  }
}
