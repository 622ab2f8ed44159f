/** Draw calls with our own shaders and instance rows, on top of pixi3d. */
import { BLEND_MODES, Buffer, BUFFER_TYPE, DRAW_MODES, Geometry, TYPES } from 'pixi.js';
import type { IArrayBuffer, State } from 'pixi.js';
import { Material, Mesh3D, MeshGeometry3D, MeshShader } from 'pixi3d/pixi7';
import { SortedRows } from './depth-sort';
import type { Gpu } from './gpu';
import vertex from './pass.vert?raw';
import { link, programOf } from './program';
import { Rows } from './rows';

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
  /** `opaque` if left out. With `alpha`, colours are premultiplied; `multiply` filters what is behind. */
  blend?: 'opaque' | 'alpha' | 'additive' | 'multiply';
  /** If left out, `write` when opaque and `test` when blended. */
  depth?: 'write' | 'test' | 'ignore';
  /** If left out, `front` when opaque and `both` when blended. */
  sides?: 'front' | 'back' | 'both';
  /** If left out, `ORDER.opaque` for what writes depth and `ORDER.effects` for the rest. */
  order?: number;
  /**
   * In place of `order`, has each row drawn back to front among all that is see-through. It gives the
   * metres from the camera to the row that starts at `start` in `data`.
   */
  distanceOf?: (data: Float32Array, start: number) => number;
}

/** One draw call. Set `visible` to switch it on and off. */
export class Drawable extends Mesh3D {
  /** @internal The rows that are drawn, if it has a `distanceOf`. */
  readonly sorted?: SortedRows;

  private readonly shader: InstanceShader;
  private readonly state: State;

  /** @internal Links the program, so that no frame has to. */
  constructor(
    private readonly gpu: Gpu,
    spec: DrawableSpec,
  ) {
    const material = new SpecMaterial(spec);
    super(new MeshGeometry3D(), material);
    material.render = () => this.link() && this.drawRows();
    this.state = material.glState;
    this.renderSortOrder = spec.order ?? (material.depthMask ? ORDER.opaque : ORDER.effects);

    const { distanceOf, instances, blend } = spec;
    this.sorted =
      distanceOf && new SortedRows(instances ?? oneRow(), distanceOf, blend === 'additive');
    this.shader = new InstanceShader(gpu, { ...spec, instances: this.sorted?.rows ?? instances });
    this.link();
  }

  /** They may be changed between frames. */
  get uniforms(): Record<string, unknown> {
    return this.shader.uniforms;
  }

  /** @internal Why the GPU will not run its shaders, if it will not. It then draws nothing. */
  refusal?: string;

  /** @internal True if it can be drawn. It links again after a lost context. */
  link(): boolean {
    const refusal = link(this.gpu.renderer, this.shader);
    if (refusal && refusal !== this.refusal) {
      this.gpu.faults.add(`${PART_IS_MISSING}\n${refusal}`);
    }
    this.refusal = refusal;
    return refusal === undefined;
  }

  /** @internal By default, all of them. */
  drawRows(first = 0, count?: number): void {
    this.shader.draw(this.state, first, count);
  }

  /** @internal */
  override destroy(): void {
    this.shader.destroy();
    super.destroy();
  }
}

const PART_IS_MISSING =
  'Part of the scene is not drawn, because the graphics driver refused a shader:';

/** Stands for a shape that is drawn once. */
function oneRow(): Rows {
  const rows = new Rows({});
  rows.add();
  return rows;
}

const BLENDS = {
  opaque: BLEND_MODES.NORMAL,
  alpha: BLEND_MODES.NORMAL,
  additive: BLEND_MODES.ADD,
  multiply: BLEND_MODES.MULTIPLY,
};

class SpecMaterial extends Material {
  readonly glState = this.state;

  constructor({ blend = 'opaque', ...spec }: DrawableSpec) {
    super();
    const isOpaque = blend === 'opaque';
    const { depth = isOpaque ? 'write' : 'test', sides = isOpaque ? 'front' : 'both' } = spec;
    this.blendMode = BLENDS[blend];
    this.state.blend = !isOpaque;
    this.state.depthTest = depth !== 'ignore';
    this.depthMask = depth === 'write';
    this.doubleSided = sides === 'both';
    this.state.clockwiseFrontFace = sides === 'back';
  }
}

type PassSpec = Omit<DrawableSpec, 'vertex'> & { vertex?: string };

/** Runs a fragment shader over the whole of whatever is being drawn to. It is given `v_Uv`. */
export class Pass extends Drawable {
  constructor(gpu: Gpu, spec: PassSpec) {
    super(gpu, { vertex, depth: 'ignore', sides: 'both', ...spec });
  }

  run(uniforms: Record<string, unknown> = {}): void {
    Object.assign(this.uniforms, uniforms);
    if (this.link()) this.drawRows();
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
    super(programOf(spec.vertex, spec.fragment, spec.defines ?? []), {
      ...spec.uniforms,
      u_Winding: spec.sides === 'back' ? -1 : 1,
      frame: gpu.uniformGroup,
    });
    this.rows = spec.instances;
    this.shape = spec.shape ?? QUAD;
    this.vertexCount = this.shape === POINT ? 1 : vertexCountOf(this.shape);
  }

  draw(state: State, first: number, count = this.rows?.count ?? 1): void {
    const { rows, vertexCount } = this;
    const { renderer, stats } = this.gpu;
    if (count === 0 || vertexCount === 0) return;

    this.geometry ??= this.createShaderGeometry();
    if (rows) this.upload(rows);
    renderer.shader.bind(this);
    renderer.state.set(state);
    renderer.geometry.bind(this.geometry, this);

    stats.drawCalls++;
    if (this.shape === POINT) {
      renderer.geometry.draw(DRAW_MODES.POINTS, count, first);
      stats.points += count;
    } else {
      if (first > 0) this.startAtRow(first);
      renderer.geometry.draw(DRAW_MODES.TRIANGLES, vertexCount, 0, count);
      if (first > 0) this.startAtRow(0);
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

  /** WebGL2 cannot start a draw at a later instance, so the attributes are pointed at it. */
  private startAtRow(row: number): void {
    const { gl, buffer } = this.gpu.renderer;
    const { layout, stride } = this.rows!;
    const bytes = Float32Array.BYTES_PER_ELEMENT;
    buffer.bind(uploads.get(this.rows!)!.buffer);

    let at = row * stride;
    for (const [name, size] of Object.entries(layout)) {
      const used = this.program.attributeData[name];
      if (used)
        gl.vertexAttribPointer(used.location, size, gl.FLOAT, false, bytes * stride, bytes * at);
      at += size;
    }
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
