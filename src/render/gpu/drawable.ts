import { BLEND_MODES } from 'pixi.js';
import { Material, Mesh3D, MeshGeometry3D } from 'pixi3d/pixi7';
import type { MeshShader } from 'pixi3d/pixi7';
import type { Rows } from '../instances/rows';
import type { Gpu } from './gpu';
import { RowShader } from './row-shader';
import type { Shape } from './shape';

export { POINT, QUAD } from './shape';
export type { Shape } from './shape';

/** What is drawn after what. Ties go in the order they were added. */
export const ORDER = { sky: 0, planets: 10, solids: 20, seeThrough: 30, effects: 40 } as const;

export interface DrawableSpec {
  /** GLSL ES 3.00, which is put after prelude.glsl. */
  vertex: string;
  fragment: string;
  /** Names to `#define` in both. */
  defines?: readonly string[];
  /** `QUAD` if left out. */
  shape?: Shape;
  /** The shape is drawn once for each row; if left out, once. */
  instances?: Rows;
  uniforms?: Record<string, unknown>;
  /** `opaque` if left out. With `alpha`, colours are premultiplied. */
  blend?: 'opaque' | 'alpha' | 'additive';
  /** If left out, `write` when opaque and `test` when blended. */
  depth?: 'write' | 'test' | 'ignore';
  /** If left out, `front` when opaque and `both` when blended. */
  sides?: 'front' | 'back' | 'both';
  /** `ORDER.effects` if left out. */
  order?: number;
}

/** One draw call. */
export class Drawable extends Mesh3D {
  private readonly shader: RowShader;

  constructor(gpu: Gpu, spec: DrawableSpec) {
    const shader = new RowShader(gpu, spec);
    super(new MeshGeometry3D(), new SpecMaterial(shader, spec));
    this.shader = shader;
    this.renderSortOrder = spec.order ?? ORDER.effects;
  }

  get uniforms(): Record<string, unknown> {
    return this.shader.uniforms;
  }

  override destroy(): void {
    this.shader.destroy();
    super.destroy();
  }
}

class SpecMaterial extends Material {
  constructor(
    private readonly shader: MeshShader,
    { blend = 'opaque', ...spec }: DrawableSpec,
  ) {
    super();
    const isOpaque = blend === 'opaque';
    const { depth = isOpaque ? 'write' : 'test', sides = isOpaque ? 'front' : 'both' } = spec;
    this.blendMode = blend === 'additive' ? BLEND_MODES.ADD : BLEND_MODES.NORMAL;
    this.state.blend = !isOpaque;
    this.state.depthTest = depth !== 'ignore';
    this.depthMask = depth === 'write';
    this.doubleSided = sides === 'both';
    this.state.clockwiseFrontFace = sides === 'back';
  }

  override createShader(): MeshShader {
    return this.shader;
  }
}
