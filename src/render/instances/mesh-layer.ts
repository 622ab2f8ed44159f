import { Planet } from '../../components/planet';
import { vec3 } from '../../math/vector';
import type { Geometry, Mesh } from '../../meshes/mesh';
import { ORDER, POINT, type DrawableSpec } from '../gpu/drawable';
import type { Layer, SceneFrame } from '../layer';
import environment from '../lighting/environment.glsl?raw';
import { ShadowMap } from '../lighting/shadow-map';
import { materialSpec, sidesOf } from '../materials/material';
import type { Stage } from '../stage';
import { InstanceBatches, type Batch } from './instance-batches';
import { fingerprintOf, generateLods } from './lod';
import { summaryOf } from './mesh-summary';
import pointFragment from './point.frag?raw';
import pointVertex from './point.vert?raw';

const POINTS: DrawableSpec = {
  vertex: environment + pointVertex,
  fragment: pointFragment,
  shape: POINT,
  blend: 'alpha',
  order: ORDER.transparent,
};

/** How many of the finest LODs cast shadows. The rest would cast mere specks. */
const CASTING_LODS = 2;

export async function createMeshLayer(stage: Stage): Promise<Layer> {
  const layer = new MeshLayer(stage);
  for (const [index, mesh] of stage.meshes.entries()) await layer.addMesh(mesh, index);
  return layer;
}

/** Draws every entity that has a mesh: a draw for each part and LOD, and one of points. */
class MeshLayer implements Layer {
  private readonly batches: InstanceBatches;
  private readonly shadows: ShadowMap;
  /** The frustum's origin, from the camera. Every draw holds this one array. */
  private readonly origin = vec3.create();

  constructor(private readonly stage: Stage) {
    this.batches = new InstanceBatches(stage.meshes.map(summaryOf));
    this.shadows = stage.own(new ShadowMap(stage.gpu));
    this.addBatch(POINTS, this.batches.points, false);
  }

  async addMesh(mesh: Mesh, index: number): Promise<void> {
    for (const part of mesh.parts) {
      const spec = await materialSpec(this.stage, part);
      const triangles = await this.lodsOf(part.geometry, summaryOf(mesh).radius);
      const isSolid = part.material.alphaMode === 'opaque';
      this.batches.meshes[index].forEach((batch, lod) => {
        const shape = { ...spec.shape, indices: triangles[lod] };
        for (const sides of sidesOf(part.material)) {
          this.addBatch({ ...spec, shape, sides }, batch, isSolid && lod < CASTING_LODS);
        }
      });
    }
  }

  update({ camera, blend, quality }: SceneFrame): void {
    const { world, gpu } = this.stage;
    const { position, rotation, fov, aspect, mode, subject } = camera;
    const pixelAngle = gpu.uniforms.u_PixelAngle / quality.lodBias;
    const hidden = [...world.query(Planet)];
    if (mode === 'cockpit' && subject !== undefined) hidden.push(subject);

    this.batches.fill(world, { position, rotation, fov, aspect, pixelAngle }, blend, hidden);
    vec3.subtract(this.origin, this.batches.frustum.position, position);
    this.shadows.draw(camera, quality.shadowSize);
  }

  private lodsOf(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
    const key = `lods ${meshRadius} ${fingerprintOf(geometry)}`;
    const kept = this.stage.cached(key, () => ({
      lods: generateLods(geometry, meshRadius),
      destroy() {},
    }));
    return kept.lods;
  }

  private addBatch(spec: DrawableSpec, batch: Batch, castsShadow: boolean): void {
    for (const instances of [batch.moving, batch.still]) {
      const draw = { ...spec, instances, uniforms: { ...spec.uniforms, u_Origin: this.origin } };
      this.stage.add(draw);
      if (castsShadow) this.shadows.addCaster(draw);
    }
  }
}
