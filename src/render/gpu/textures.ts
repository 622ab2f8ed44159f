/** Textures, decoded from an image or baked by a shader. */
import {
  ALPHA_MODES,
  BaseTexture,
  Framebuffer,
  ImageBitmapResource,
  MIPMAP_MODES,
  Resource,
  TARGETS,
  TYPES,
  WRAP_MODES,
} from 'pixi.js';
import type { GLTexture, Renderer } from 'pixi.js';
import { Random } from '../../math/random';
import { vec3 } from '../../math/vector';
import type { Sampler, TextureMap } from '../../meshes/mesh';
import { Pass } from './drawable';
import type { Gpu } from './gpu';
import noise from './noise.glsl?raw';

/** Keeps panels and floors sharp when they are seen at a slant. */
const ANISOTROPY = 8;

export async function decodeImage(
  gpu: Gpu,
  { name, bytes, sampler }: TextureMap,
): Promise<BaseTexture> {
  const decode = (size?: ImageBitmapOptions): Promise<ImageBitmap> =>
    createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
      ...size,
      // The numbers in a normal or roughness map are not colours, so the browser must leave them alone.
      premultiplyAlpha: 'none',
      colorSpaceConversion: 'none',
    }).catch(() => {
      throw new Error(`The image ${name} is damaged, or is not a PNG, JPEG or WebP file.`);
    });

  let bitmap = await decode();
  // A texture over the GPU's limit would be black. Many phones stop at 4096.
  const shrink = gpu.maxTextureSize / Math.max(bitmap.width, bitmap.height);
  if (shrink < 1) {
    const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((length) =>
      Math.max(1, Math.floor(length * shrink)),
    );
    bitmap.close();
    bitmap = await decode({ resizeWidth, resizeHeight, resizeQuality: 'high' });
  }
  return new BaseTexture(new SampledImage(bitmap, sampler), {
    alphaMode: ALPHA_MODES.NO_PREMULTIPLIED_ALPHA,
  });
}

/** Sets a texture's sampler itself: pixi.js has one wrap mode for both axes, and one filter. */
class SampledImage extends ImageBitmapResource {
  constructor(
    bitmap: ImageBitmap,
    private readonly sampler: Sampler = {},
  ) {
    super(bitmap, { ownsImageBitmap: true });
  }

  override style({ gl, context }: Renderer): boolean {
    const { wrapS = gl.REPEAT, wrapT = gl.REPEAT } = this.sampler;
    const { magFilter = gl.LINEAR, minFilter = gl.LINEAR_MIPMAP_LINEAR } = this.sampler;
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapT);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter);

    // Anisotropy would smooth a texture that asks not to be.
    const extension = context.extensions.anisotropicFiltering;
    if (extension && magFilter === gl.LINEAR && minFilter === gl.LINEAR_MIPMAP_LINEAR) {
      const most = gl.getParameter(extension.MAX_TEXTURE_MAX_ANISOTROPY_EXT);
      gl.texParameterf(
        gl.TEXTURE_2D,
        extension.TEXTURE_MAX_ANISOTROPY_EXT,
        Math.min(ANISOTROPY, most),
      );
    }
    return true;
  }
}

/** A texture for a fragment shader to paint, once. */
export interface BakeSpec {
  /** It has `v_Uv`, `faceDirection()` for a cube, and the functions `noise` and `tiledNoise`. */
  fragment: string;
  /** Names to `#define`. */
  defines?: readonly string[];
  uniforms?: Record<string, unknown>;
  /** More uniforms, for each face of a cube in turn. */
  faceUniforms?: readonly Record<string, unknown>[];
  /** A cube map, or a square that repeats. */
  kind: 'cube' | 'tile';
  /** Texels along an edge. */
  size: number;
  /** The same on a machine with no GPU, where a large texture would hold up loading. */
  softwareSize?: number;
  /** Keeps 16-bit floats in place of bytes. */
  isFloat?: boolean;
}

/** Far enough apart to share no features, and near enough for 32 bits to hold the finest octave. */
const SEED_SPREAD = 40;

/** Where in the noise a seed starts. */
export function noiseOffset(seed: number): vec3 {
  const offset = new Random(seed).inUnitSphere(vec3.create());
  return vec3.scale(offset, offset, SEED_SPREAD);
}

/** A mipmapped texture that a shader paints once, so that frames need not work out its noise. */
export class BakedTexture extends BaseTexture {
  private readonly stopRestoring: () => void;

  constructor(
    private readonly gpu: Gpu,
    private readonly spec: BakeSpec,
  ) {
    const size = gpu.isSoftware ? (spec.softwareSize ?? spec.size) : spec.size;
    super(new EmptyStorage(size, size), {
      target: spec.kind === 'cube' ? TARGETS.TEXTURE_CUBE_MAP : TARGETS.TEXTURE_2D,
      type: spec.isFloat ? TYPES.HALF_FLOAT : TYPES.UNSIGNED_BYTE,
      mipmap: MIPMAP_MODES.ON_MANUAL,
      wrapMode: WRAP_MODES.REPEAT,
    });
    if (!gpu.renderer.context.isLost) this.bake();
    this.stopRestoring = gpu.onRestore(() => this.bake());
  }

  override destroy(): void {
    this.stopRestoring();
    super.destroy();
  }

  private bake(): void {
    const { renderer } = this.gpu;
    const { gl } = renderer;
    const { fragment, defines, uniforms, faceUniforms, kind } = this.spec;
    const pass = new Pass(this.gpu, { fragment: noise + fragment, defines, uniforms });
    const framebuffer = new Framebuffer(this.width, this.height);

    renderer.texture.bind(this);
    const { texture } = this._glTextures[renderer.CONTEXT_UID];
    renderer.texture.unbind(this);
    renderer.framebuffer.bind(framebuffer);
    for (let face = 0; face < (kind === 'cube' ? 6 : 1); face++) {
      const target = kind === 'cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target, texture, 0);
      pass.run({ u_Face: face, ...faceUniforms?.[face] });
    }
    renderer.framebuffer.bind();
    renderer.texture.bind(this);
    gl.generateMipmap(this.target);

    framebuffer.dispose();
    pass.destroy();
  }
}

/** Room for every face and mip level, with nothing in it. */
class EmptyStorage extends Resource {
  override upload(
    { gl }: Renderer,
    { target }: BaseTexture,
    { internalFormat }: GLTexture,
  ): boolean {
    const levels = 1 + Math.floor(Math.log2(this.width));
    gl.texStorage2D(target, levels, internalFormat, this.width, this.height);
    return true;
  }
}
