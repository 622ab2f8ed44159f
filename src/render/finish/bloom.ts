import type { RenderTexture } from 'pixi.js';
import type { Gpu, Size } from '../gpu/gpu';
import { Pass } from '../gpu/pass';
import fragment from './bloom.frag?raw';
import { createTarget } from './target';

/** The height of the first level. It is fixed, so the glow is as wide on any screen. */
const FIRST_HEIGHT = 192;
const LEVELS = 5;

/** What each wider level keeps of its light on the way back up. */
const SPREAD = 0.8;

/** Spreads bright light: halves the picture again and again, then adds the levels back up. */
export class Bloom {
  private readonly pick: Pass;
  private readonly shrink: Pass;
  private readonly grow: Pass;
  private levels: RenderTexture[] = [];

  constructor(private readonly gpu: Gpu) {
    this.pick = new Pass(gpu, { fragment, defines: ['BRIGHT_ONLY'], uniforms: { u_Gain: 1 } });
    this.shrink = new Pass(gpu, { fragment, uniforms: { u_Gain: 1 } });
    this.grow = new Pass(gpu, { fragment, blend: 'additive', uniforms: { u_Gain: SPREAD } });
  }

  resize(picture: Size): void {
    for (const level of this.levels) level.destroy(true);
    this.levels = Array.from({ length: LEVELS }, (_, index) => {
      const height = FIRST_HEIGHT >> index;
      const width = Math.min(picture.width, Math.ceil((height * picture.width) / picture.height));
      return createTarget({ width, height });
    });
  }

  /** Gives the glow, to be added to the picture. */
  spread(picture: RenderTexture): RenderTexture {
    const { levels } = this;
    this.blur(this.pick, picture, levels[0], 0.25);
    for (let index = 1; index < LEVELS; index++)
      this.blur(this.shrink, levels[index - 1], levels[index], 0.5);
    for (let index = LEVELS - 1; index > 0; index--)
      this.blur(this.grow, levels[index], levels[index - 1], 1.2);
    return levels[0];
  }

  /** `reach` is in pixels of the target. */
  private blur(pass: Pass, source: RenderTexture, target: RenderTexture, reach: number): void {
    this.gpu.renderer.renderTexture.bind(target);
    pass.run({ u_Source: source, u_Reach: [reach / target.width, reach / target.height] });
  }
}
