import { Buffer, DRAW_MODES, Program, TYPES } from 'pixi.js';
import type { Geometry, Renderer, State } from 'pixi.js';
import { MeshShader } from 'pixi3d/pixi7';
import type { Mesh3D } from 'pixi3d/pixi7';
import type { Rows } from '../instances/rows';
import type { DrawableSpec } from './drawable';
import type { Gpu } from './gpu';
import prelude from './prelude.glsl?raw';
import { asBufferData, createGeometry, POINT, QUAD, vertexCountOf } from './shape';
import type { Shape } from './shape';

/** The parts of a mesh share their rows, and so one upload. */
const uploads = new WeakMap<Rows, { buffer: Buffer; revision: number }>();

/**
 * Draws a shape once for each of our own rows, or each row as a point. pixi3d's instances are an
 * object apiece, and cost some fifty times as much.
 */
export class RowShader extends MeshShader {
  private readonly shape: Shape;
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
