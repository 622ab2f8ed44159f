import { Planet } from '../../components/planet';
import { rotate } from '../../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';
import { boundsOf } from '../../meshes/geometry';
import type { Geometry } from '../../meshes/mesh';
import { ORDER, POINT, type DrawableSpec } from '../gpu/drawable';
import type { Layer } from '../layer';
import environment from '../lighting/environment.glsl?raw';
import { ShadowMap } from '../lighting/shadow-map';
import { isSeeThrough, materialSpecs } from '../materials/material';
import type { Stage } from '../stage';
import { InstanceBatches, MESH, type Batch } from './instance-batches';
import { fingerprintOf, generateLods } from './lod';
import { summaryOf } from './mesh-summary';
import pointFragment from './point.frag?raw';
import pointVertex from './point.vert?raw';

const POINTS: DrawableSpec = {
  vertex: environment + pointVertex,
  fragment: pointFragment,
  shape: POINT,
  blend: 'alpha',
  // Too many to sort, and too small to need it.
  order: ORDER.transparent - 1,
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
      const specs = await materialSpecs(stage, part);
      const triangles = await lodsOf(stage, part.geometry, summaryOf(mesh).radius);
      const isSorted = isSeeThrough(part.material);
      const isSolid = !isSorted && part.material.alphaMode === 'opaque';
      for (const spec of specs) {
        const distanceOf = isSorted ? distanceToSide(part.geometry, spec.sides, origin) : undefined;
        batches.meshes[index].forEach((batch, lod) => {
          const shape = { ...spec.shape, indices: triangles[lod] };
          addBatch({ ...spec, shape, distanceOf }, batch, isSolid && lod < CASTING_LODS);
        });
      }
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

/**
 * Measures to the middle of a part, and on to its far side or back to its near one. So what is
 * inside a glass ball is drawn between its two sides.
 */
function distanceToSide(
  { positions }: Geometry,
  sides: DrawableSpec['sides'],
  origin: ReadonlyVec3,
): DrawableSpec['distanceOf'] {
  const { center, halfSize } = boundsOf(positions);
  const toSide = (sides === 'back' ? 1 : -1) * Math.min(...halfSize);
  const [offset, rotation] = [vec3.create(), quat.create()];

  return (data, start) => {
    const scale = data[start + MESH.scale];
    for (let part = 0; part < 4; part++) rotation[part] = data[start + MESH.rotation + part];
    rotate(offset, center, quat.normalize(rotation, rotation));
    for (let axis = 0; axis < 3; axis++) {
      offset[axis] = origin[axis] + data[start + axis] + scale * offset[axis];
    }
    return vec3.length(offset) + scale * toSide;
  };
}

function lodsOf(stage: Stage, geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  const key = `lods ${meshRadius} ${fingerprintOf(geometry)}`;
  return stage.cached(key, () => ({ lods: generateLods(geometry, meshRadius), destroy() {} })).lods;
}
