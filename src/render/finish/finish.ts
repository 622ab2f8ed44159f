import type { Container, RenderTexture } from 'pixi.js';
import film from '../gpu/film.glsl?raw';
import type { Gpu, Size } from '../gpu/gpu';
import { Pass } from '../gpu/pass';
import type { QualitySettings } from '../quality';
import { Bloom } from './bloom';
import developFragment from './develop.frag?raw';
import { createGlare } from './glare';
import smoothEdges from './smooth-edges.glsl?raw';
import { createTarget } from './target';

/** Draws the stage as light, off the screen, and puts it on the screen with bloom and glare. */
export class Finish {
  private readonly bloom: Bloom;
  private readonly develop: Pass;
  private readonly developAndSmooth: Pass;
  private readonly glare: Pass;
  private picture!: RenderTexture;
  private fittedTo = '';

  constructor(private readonly gpu: Gpu) {
    this.bloom = new Bloom(gpu);
    const fragment = film + smoothEdges + developFragment;
    this.develop = new Pass(gpu, { fragment });
    this.developAndSmooth = new Pass(gpu, { fragment, defines: ['SMOOTH_EDGES'] });
    this.glare = createGlare(gpu);
  }

  /** Of the 3D picture, which may have fewer pixels than the canvas. */
  get size(): Size {
    return this.picture;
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
    this.picture?.destroy(true);
    this.picture = createTarget({ width, height }, multisample);
    this.picture.framebuffer.enableDepth();
    this.bloom.resize(this.picture);
  }

  draw(root: Container): void {
    const { renderer } = this.gpu;
    const { picture } = this;
    this.gpu.allowDepthClear();
    renderer.render(root, { renderTexture: picture, blit: true, skipUpdateTransform: true });

    const glow = this.bloom.spread(picture);
    renderer.renderTexture.bind();
    const develop = picture.multisample ? this.develop : this.developAndSmooth;
    develop.run({ u_Picture: picture, u_Bloom: glow });
    this.glare.run({ u_Picture: picture });
  }
}
