/** From HDR light to the screen: bloom, tone mapping and lens flare. */
import { MSAA_QUALITY, RenderTexture, TYPES, type Container } from 'pixi.js';
import { Pass } from '../gpu/drawable';
import type { Gpu, Size } from '../gpu/gpu';
import { Rows } from '../gpu/rows';
import type { QualitySettings } from '../quality';
import bloomFragment from './bloom.frag?raw';
import compositeFragment from './composite.frag?raw';
import flareFragment from './lens-flare.frag?raw';
import flareVertex from './lens-flare.vert?raw';

const CANNOT_COMPOSITE =
  'The game cannot be drawn, because the graphics driver refused a shader. ' +
  'Try updating the driver, or another browser.';

const NO_TARGET =
  'The scene cannot be drawn: the graphics driver has no room for it. ' +
  'Close other tabs, make the window smaller, or choose a lower quality.';

/** Renders the stage to an HDR target, and composites that on to the screen. */
export class PostProcessing {
  private readonly bloom: Bloom;
  private readonly composite: Pass;
  private readonly compositeWithFxaa: Pass;
  private readonly lensFlare: Pass;
  private hdr!: RenderTexture;
  private fittedTo = '';

  constructor(private readonly gpu: Gpu) {
    this.bloom = new Bloom(gpu);
    this.composite = new Pass(gpu, { fragment: compositeFragment });
    this.compositeWithFxaa = new Pass(gpu, { fragment: compositeFragment, defines: ['FXAA'] });
    this.lensFlare = createLensFlare(gpu);

    const refusal = this.composite.refusal ?? this.compositeWithFxaa.refusal;
    if (refusal) throw new Error(`${CANNOT_COMPOSITE}\n${refusal}`);
    // The context may come back on another GPU.
    gpu.onRestore(() => (this.fittedTo = ''));
  }

  /** Of the HDR target, which may have fewer pixels than the canvas. */
  get size(): Size {
    return this.hdr;
  }

  fit({ pixelRatio, pixels, multisample }: QualitySettings): void {
    const { screen, resolution } = this.gpu.renderer;
    const ratio = Math.min(
      resolution,
      pixelRatio,
      Math.sqrt(pixels / (screen.width * screen.height)),
    );
    const [width, height] = [screen.width, screen.height].map((length) =>
      Math.max(1, Math.round(length * ratio)),
    );
    const fittedTo = [width, height, multisample].join();
    if (fittedTo === this.fittedTo) return;

    this.fittedTo = fittedTo;
    this.hdr?.destroy(true);
    this.hdr = this.createHdr({ width, height }, multisample);
    this.bloom.resize(this.hdr);
  }

  draw(root: Container): void {
    const { renderer } = this.gpu;
    const { hdr } = this;
    this.gpu.allowDepthClear();
    renderer.render(root, { renderTexture: hdr, blit: true, skipUpdateTransform: true });

    const bloom = this.bloom.render(hdr);
    renderer.renderTexture.bind();
    const composite = hdr.multisample ? this.composite : this.compositeWithFxaa;
    composite.run({ u_Scene: hdr, u_Bloom: bloom });
    this.lensFlare.run({ u_Scene: hdr });
  }

  /** WebGL2 need not multisample floats. Where it cannot, the edge filter takes over. */
  private createHdr(size: Size, multisample: boolean): RenderTexture {
    const { gpu } = this;
    const target = createTarget(size, multisample);
    target.framebuffer.enableDepth();
    if (gpu.renderer.context.isLost || gpu.canDrawTo(target)) return target;

    if (!multisample) {
      gpu.faults.add(NO_TARGET);
      return target;
    }
    target.destroy(true);
    return this.createHdr(size, false);
  }
}

/** The height of the first mip. It is fixed, so the bloom is as wide on any screen. */
const FIRST_HEIGHT = 192;
const MIP_COUNT = 5;

/** What each wider mip keeps of its light on the way back up. */
const SPREAD = 0.8;

/** Spreads bright light: downsamples it to a chain of mips, then upsamples and adds them. */
class Bloom {
  private readonly prefilter: Pass;
  private readonly downsample: Pass;
  private readonly upsample: Pass;
  private mips: RenderTexture[] = [];

  constructor(private readonly gpu: Gpu) {
    const fragment = bloomFragment;
    this.prefilter = new Pass(gpu, { fragment, defines: ['BRIGHT_ONLY'], uniforms: { u_Gain: 1 } });
    this.downsample = new Pass(gpu, { fragment, uniforms: { u_Gain: 1 } });
    this.upsample = new Pass(gpu, { fragment, blend: 'additive', uniforms: { u_Gain: SPREAD } });
  }

  resize(size: Size): void {
    for (const mip of this.mips) mip.destroy(true);
    this.mips = Array.from({ length: MIP_COUNT }, (_, index) => {
      const height = FIRST_HEIGHT >> index;
      const width = Math.min(size.width, Math.ceil((height * size.width) / size.height));
      return createTarget({ width, height });
    });
  }

  /** Gives the bloom, to be added to the scene. */
  render(hdr: RenderTexture): RenderTexture {
    const { mips } = this;
    this.blur(this.prefilter, hdr, mips[0], 0.25);
    for (let index = 1; index < MIP_COUNT; index++)
      this.blur(this.downsample, mips[index - 1], mips[index], 0.5);
    for (let index = MIP_COUNT - 1; index > 0; index--)
      this.blur(this.upsample, mips[index], mips[index - 1], 1.2);
    return mips[0];
  }

  /** `radius` is in pixels of the target. */
  private blur(pass: Pass, source: RenderTexture, target: RenderTexture, radius: number): void {
    this.gpu.renderer.renderTexture.bind(target);
    pass.run({ u_Source: source, u_Radius: [radius / target.width, radius / target.height] });
  }
}

/**
 * The sun's rays, then its ghosts in the lens. Each stands on the line from the middle of the
 * screen (0) through the sun (1), and has a radius, in half heights of the screen, and a colour.
 */
const FLARES = [
  [1, 1.1, 1, 0.86, 0.7],
  [0.55, 0.035, 0.1, 0.075, 0.03],
  [0.3, 0.075, 0.015, 0.045, 0.05],
  [-0.25, 0.05, 0.05, 0.035, 0.075],
  [-0.5, 0.12, 0.015, 0.04, 0.055],
  [-0.9, 0.22, 0.035, 0.022, 0.015],
];

/** Run over the composited frame, with `u_Scene` set to the HDR target. */
function createLensFlare(gpu: Gpu): Pass {
  const instances = new Rows({ a_Along: 1, a_Radius: 1, a_Color: 3 });
  for (const flare of FLARES) instances.push(...flare);
  return new Pass(gpu, { vertex: flareVertex, fragment: flareFragment, instances, blend: 'alpha' });
}

/** A render target that can hold light brighter than white. */
function createTarget({ width, height }: Size, multisample = false): RenderTexture {
  return RenderTexture.create({
    width,
    height,
    resolution: 1,
    type: TYPES.HALF_FLOAT,
    multisample: multisample ? MSAA_QUALITY.MEDIUM : MSAA_QUALITY.NONE,
  });
}
