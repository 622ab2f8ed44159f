import { Drawable } from './drawable';
import type { DrawableSpec } from './drawable';
import type { Gpu } from './gpu';
import vertex from './pass.vert?raw';

export type PassSpec = Omit<DrawableSpec, 'vertex'> & { vertex?: string };

/** Runs a fragment shader over the whole of whatever is being drawn to. It is given `v_Uv`. */
export class Pass extends Drawable {
  constructor(
    private readonly gpu: Gpu,
    spec: PassSpec,
  ) {
    super(gpu, { vertex, depth: 'ignore', sides: 'both', ...spec });
  }

  run(uniforms: Record<string, unknown> = {}): void {
    Object.assign(this.uniforms, uniforms);
    this.material!.render(this, this.gpu.renderer);
  }
}
