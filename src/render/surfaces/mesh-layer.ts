import { Planet } from '../../components/planet';
import { vec3 } from '../../math/vector';
import type { Geometry, Mesh } from '../../meshes/mesh';
import { ORDER, POINT } from '../gpu/drawable';
import type { DrawableSpec } from '../gpu/drawable';
import { InstanceBatches } from '../instances/instance-batches';
import type { Batch } from '../instances/instance-batches';
import { outlineOf } from '../instances/mesh-outline';
import { fingerprintOf, simplify } from '../instances/simplify';
import type { Layer, SceneFrame } from '../layer';
import { ShadowMap } from '../shadows/shadow-map';
import type { Stage } from '../stage';
import lighting from './lighting.glsl?raw';
import pointFragment from './point.frag?raw';
import pointVertex from './point.vert?raw';
import { sidesOf, surfaceSpec } from './surface-spec';

const POINTS: DrawableSpec = {
  vertex: lighting + pointVertex,
  fragment: pointFragment,
  shape: POINT,
  blend: 'alpha',
  order: ORDER.seeThrough,
};

/** How many of the finest levels of detail cast shadows. The rest would cast mere specks. */
const CASTING_LEVELS = 2;

export async function createMeshLayer(stage: Stage): Promise<Layer> {
  const layer = new MeshLayer(stage);
  for (const [index, mesh] of stage.meshes.entries()) await layer.addMesh(mesh, index);
  return layer;
}

/**
 * Draws every entity that has a mesh: a draw for each part and level of detail, and one of points.
 */
class MeshLayer implements Layer {
  private readonly batches: InstanceBatches;
  private readonly shadows: ShadowMap;
  /** Of the vantage, from the camera. Every draw holds this one array. */
  private readonly origin = vec3.create();

  constructor(private readonly stage: Stage) {
    this.batches = new InstanceBatches(stage.meshes.map(outlineOf));
    this.shadows = stage.own(new ShadowMap(stage.gpu));
    this.addBatch(POINTS, this.batches.points, false);
  }

  async addMesh(mesh: Mesh, index: number): Promise<void> {
    for (const part of mesh.parts) {
      const spec = await surfaceSpec(this.stage, part);
      const triangles = await this.detailLevelsOf(part.geometry, outlineOf(mesh).radius);
      const isSolid = part.surface.alphaMode === 'opaque';
      this.batches.meshes[index].forEach((batch, level) => {
        const shape = { ...spec.shape, indices: triangles[level] };
        for (const sides of sidesOf(part.surface)) {
          this.addBatch({ ...spec, shape, sides }, batch, isSolid && level < CASTING_LEVELS);
        }
      });
    }
  }

  update({ camera, blend, quality }: SceneFrame): void {
    const { world, gpu } = this.stage;
    const { position, rotation, fov, aspect, mode, subject } = camera;
    const pixelAngle = gpu.uniforms.u_PixelAngle / quality.detail;
    const hidden = [...world.query(Planet)];
    if (mode === 'cockpit' && subject !== undefined) hidden.push(subject);

    this.batches.fill(world, { position, rotation, fov, aspect, pixelAngle }, blend, hidden);
    vec3.subtract(this.origin, this.batches.vantage.position, position);
    this.shadows.draw(camera, quality.shadowSize);
  }

  private detailLevelsOf(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
    const key = `detail ${meshRadius} ${fingerprintOf(geometry)}`;
    const kept = this.stage.cached(key, () => ({
      levels: simplify(geometry, meshRadius),
      destroy() {},
    }));
    return kept.levels;
  }

  private addBatch(spec: DrawableSpec, batch: Batch, castsShadow: boolean): void {
    for (const instances of [batch.moving, batch.still]) {
      const draw = { ...spec, instances, uniforms: { ...spec.uniforms, u_Origin: this.origin } };
      this.stage.add(draw);
      if (castsShadow) this.shadows.addCaster(draw);
    }
  }
}
