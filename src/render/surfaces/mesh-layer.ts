import { Planet } from '../../components/planet';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Mesh } from '../../meshes/mesh';
import { ORDER, POINT } from '../gpu/drawable';
import type { DrawableSpec } from '../gpu/drawable';
import { InstanceBatches } from '../instances/instance-batches';
import type { Batch } from '../instances/instance-batches';
import { outlineOf } from '../instances/mesh-outline';
import type { Layer } from '../layer';
import type { Stage } from '../stage';
import lighting from './lighting.glsl?raw';
import pointFragment from './point.frag?raw';
import pointVertex from './point.vert?raw';
import { simplify } from './simplify';
import { surfaceSpec } from './surface-spec';

const POINTS: DrawableSpec = {
  vertex: lighting + pointVertex,
  fragment: pointFragment,
  shape: POINT,
  blend: 'alpha',
  order: ORDER.seeThrough,
};

/** Draws every entity that has a mesh: a draw for each part and level of detail, and one of points. */
export async function createMeshLayer(stage: Stage): Promise<Layer> {
  const { world, meshes, gpu } = stage;
  const batches = new InstanceBatches(meshes.map(outlineOf));
  /** Of the vantage from the camera. Every draw holds this one array. */
  const origin = vec3.create();

  addBatch(stage, POINTS, batches.points, origin);
  for (const [index, mesh] of meshes.entries())
    await addMesh(stage, mesh, batches.meshes[index], origin);

  return {
    update({ camera, blend, quality }) {
      const { position, rotation, fov, aspect, mode, subject } = camera;
      const pixelAngle = gpu.uniforms.u_PixelAngle / quality.detail;
      const hidden = [...world.query(Planet)];
      if (mode === 'cockpit' && subject !== undefined) hidden.push(subject);
      hidden.sort((a, b) => a - b);

      batches.fill(world, { position, rotation, fov, aspect, pixelAngle }, blend, hidden);
      vec3.subtract(origin, batches.vantage.position, position);
    },
  };
}

async function addMesh(
  stage: Stage,
  mesh: Mesh,
  levels: readonly Batch[],
  origin: ReadonlyVec3,
): Promise<void> {
  for (const part of mesh.parts) {
    const spec = await surfaceSpec(stage, part);
    const triangles = await simplify(part.geometry, outlineOf(mesh).radius);
    levels.forEach((batch, level) => {
      addBatch(
        stage,
        { ...spec, shape: { ...spec.shape, indices: triangles[level] } },
        batch,
        origin,
      );
    });
  }
}

function addBatch(stage: Stage, spec: DrawableSpec, batch: Batch, origin: ReadonlyVec3): void {
  for (const instances of [batch.moving, batch.still]) {
    stage.add({ ...spec, instances, uniforms: { ...spec.uniforms, u_Origin: origin } });
  }
}
