/** Draw calls with our own shaders and instance rows, on top of pixi3d. */
import { BLEND_MODES, Buffer, BUFFER_TYPE, DRAW_MODES, Geometry, Program, TYPES } from 'pixi.js';
import type { IArrayBuffer, Renderer, State } from 'pixi.js';
import { Material, Mesh3D, MeshGeometry3D, MeshShader } from 'pixi3d/pixi7';
import type { Gpu } from './gpu';
import vertex from './pass.vert?raw';
import prelude from './prelude.glsl?raw';
import type { Rows } from './rows';

/** The vertices that one instance is made of. */
export interface VertexData {
  /** By their names in the shader. `size` is the numbers to a vertex. */
  readonly attributes: Readonly<Record<string, { size: number; data: Float32Array }>>;
  readonly indices?: Uint32Array;
}

/** A square, whose `a_Corner` runs from −1 to 1. */
export const QUAD: VertexData = {
  attributes: { a_Corner: { size: 2, data: Float32Array.of(-1, -1, 1, -1, 1, 1, -1, 1) } },
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** Makes each row a point, whose vertex shader sets `gl_PointSize`. */
export const POINT: VertexData = { attributes: {} };

/** Drawables that share an array share its buffer, which pixi.js frees with its last user. */
const buffers = new WeakMap<Float32Array | Uint32Array, Buffer>();

/** pixi.js takes typed arrays, but its types date from when those passed for `ArrayBuffer`s. */
function asBufferData(data: Float32Array | Uint32Array): IArrayBuffer {
  return data as unknown as IArrayBuffer;
}

function bufferOf(data: Float32Array | Uint32Array): Buffer {
  const buffer = buffers.get(data) ?? new Buffer(asBufferData(data));
  if (data instanceof Uint32Array) buffer.type = BUFFER_TYPE.ELEMENT_ARRAY_BUFFER;
  buffers.set(data, buffer);
  return buffer;
}

function createGeometry({ attributes, indices }: VertexData): Geometry {
  const geometry = new Geometry();
  for (const [name, { size, data }] of Object.entries(attributes)) {
    geometry.addAttribute(name, bufferOf(data), size);
  }
  return indices ? geometry.addIndex(bufferOf(indices)) : geometry;
}

function vertexCountOf({ attributes, indices }: VertexData): number {
  const [{ data, size }] = Object.values(attributes);
  return indices?.length ?? data.length / size;
}

/**
 * Values for `order`, drawn in turn: `sky`, `planets`, `opaque`, `transparent` and `effects`. Ties
 * go in the order they were added.
 */
export const ORDER = { sky: 0, planets: 10, opaque: 20, transparent: 30, effects: 40 } as const;

/** A draw call, for `stage.add`. */
export interface DrawableSpec {
  /** GLSL ES 3.00. Both shaders are put after the prelude, which has `toClip` and `writeDepth`. */
  vertex: string;
  fragment: string;
  /** Names to `#define` in both. */
  defines?: readonly string[];
  /** `QUAD` if left out. */
  shape?: VertexData;
  /** The shape is drawn once for each row; if left out, once. */
  instances?: Rows;
  /** Numbers, arrays and textures, by their names in the shaders. */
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

/** One draw call. Set `visible` to switch it on and off. */
export class Drawable extends Mesh3D {
  private readonly shader: InstanceShader;

  /** @internal */
  constructor(gpu: Gpu, spec: DrawableSpec) {
    const shader = new InstanceShader(gpu, spec);
    super(new MeshGeometry3D(), new SpecMaterial(shader, spec));
    this.shader = shader;
    this.renderSortOrder = spec.order ?? ORDER.effects;
  }

  /** They may be changed between frames. */
  get uniforms(): Record<string, unknown> {
    return this.shader.uniforms;
  }

  /** @internal */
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

type PassSpec = Omit<DrawableSpec, 'vertex'> & { vertex?: string };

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

/** The parts of a mesh share their rows, and so one upload. */
const uploads = new WeakMap<Rows, { buffer: Buffer; revision: number }>();

/**
 * Draws a shape once for each of our own rows, or each row as a point. pixi3d's instances are an
 * object apiece, and cost some fifty times as much.
 */
class InstanceShader extends MeshShader {
  private readonly shape: VertexData;
  private readonly rows?: Rows;
  private readonly vertexCount: number;
  private geometry?: Geometry;

  constructor(
    private readonly gpu: Gpu,
    spec: DrawableSpec,
  ) {
    super(programOf(spec), {
      ...spec.uniforms,
      u_Winding: spec.sides === 'back' ? -1 : 1,
      frame: gpu.uniformGroup,
    });
    this.rows = spec.instances;
    this.shape = spec.shape ?? QUAD;
    this.vertexCount = this.shape === POINT ? 1 : vertexCountOf(this.shape);
  }

  override render(_: Mesh3D, renderer: Renderer, state: State): void {
    const { rows, vertexCount } = this;
    const count = rows?.count ?? 1;
    if (count === 0 || vertexCount === 0) return;

    this.geometry ??= this.createShaderGeometry();
    if (rows) this.upload(rows);
    renderer.shader.bind(this);
    renderer.state.set(state);
    renderer.geometry.bind(this.geometry, this);

    const { stats } = this.gpu;
    stats.drawCalls++;
    if (this.shape === POINT) {
      renderer.geometry.draw(DRAW_MODES.POINTS, count, 0);
      stats.points += count;
    } else {
      renderer.geometry.draw(DRAW_MODES.TRIANGLES, vertexCount, 0, count);
      stats.triangles += (count * vertexCount) / 3;
    }
  }

  override createShaderGeometry(): Geometry {
    const { rows } = this;
    const geometry = createGeometry(this.shape);
    if (!rows) return geometry;

    if (!uploads.has(rows))
      uploads.set(rows, { buffer: new Buffer(undefined, false), revision: -1 });
    const { buffer } = uploads.get(rows)!;
    const isInstanced = this.shape !== POINT;
    for (const [name, size] of Object.entries(rows.layout)) {
      geometry.addAttribute(
        name,
        buffer,
        size,
        false,
        TYPES.FLOAT,
        undefined,
        undefined,
        isInstanced,
      );
    }
    return geometry;
  }

  override destroy(): void {
    this.geometry?.destroy();
    super.destroy();
  }

  private upload(rows: Rows): void {
    const upload = uploads.get(rows)!;
    const revision = rows.settle();
    if (upload.revision === revision) return;

    const data = rows.data.subarray(0, rows.count * rows.stride);
    upload.buffer.update(asBufferData(data));
    upload.revision = revision;
    this.gpu.stats.uploadedBytes += data.byteLength;
  }
}

/** pixi.js keeps one program for each pair of sources. */
function programOf({ vertex, fragment, defines = [] }: DrawableSpec): Program {
  const sourceOf = (names: readonly string[], body: string): string =>
    ['#version 300 es', ...names.map((name) => `#define ${name}`), prelude, body].join('\n');
  return Program.from(sourceOf(defines, vertex), sourceOf([...defines, 'FRAGMENT'], fragment));
}
