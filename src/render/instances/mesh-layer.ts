import { Planet } from '../../components/planet';
import { vec3 } from '../../math/vector';
import type { Geometry } from '../../meshes/mesh';
import { ORDER, POINT, type DrawableSpec } from '../gpu/drawable';
import type { Layer } from '../layer';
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

/** Draws every entity that has a mesh: a draw for each part and LOD, and one of points. */
export async function createMeshLayer(stage: Stage): Promise<Layer> {
  const { world, gpu, meshes } = stage;
  const batches = stage.own(new InstanceBatches(meshes.map(summaryOf)));
  const shadows = stage.own(new ShadowMap(gpu));
  // The frustum's origin, from the camera. Every draw holds this one array.
  const origin = vec3.create();

  function addBatch(spec: DrawableSpec, batch: Batch, castsShadow: boolean): void {
    for (const instances of [batch.moving, batch.still]) {
      const draw = { ...spec, instances, uniforms: { ...spec.uniforms, u_Origin: origin } };
      stage.add(draw);
      if (castsShadow) shadows.addCaster(draw);
    }
  }

  addBatch(POINTS, batches.points, false);
  for (const [index, mesh] of meshes.entries()) {
    for (const part of mesh.parts) {
      const spec = await materialSpec(stage, part);
      const triangles = await lodsOf(stage, part.geometry, summaryOf(mesh).radius);
      const isSolid = part.material.alphaMode === 'opaque';
      batches.meshes[index].forEach((batch, lod) => {
        const shape = { ...spec.shape, indices: triangles[lod] };
        for (const sides of sidesOf(part.material)) {
          addBatch({ ...spec, shape, sides }, batch, isSolid && lod < CASTING_LODS);
        }
      });
    }
  }

  return {
    update({ camera, blend, quality }) {
      const { position, rotation, fov, aspect, mode, subject } = camera;
      const pixelAngle = gpu.uniforms.u_PixelAngle / quality.lodBias;
      const hidden = [...world.query(Planet)];
      if (mode === 'cockpit' && subject !== undefined) hidden.push(subject);

      batches.fill(world, { position, rotation, fov, aspect, pixelAngle }, blend, hidden);
      vec3.subtract(origin, batches.frustum.position, position);
      shadows.draw(camera, quality.shadowSize);
    },
  };
}

function lodsOf(stage: Stage, geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  const key = `lods ${meshRadius} ${fingerprintOf(geometry)}`;
  return stage.cached(key, () => ({ lods: generateLods(geometry, meshRadius), destroy() {} })).lods;
}
