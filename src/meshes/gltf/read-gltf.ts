import type { Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4 } from '../../math/vector';
import { mergeGeometries, transformGeometry } from '../geometry';
import type { Geometry, MeshPart, Surface } from '../mesh';
import { openDocument } from './document';
import type { ReadFile } from './document';
import { geometryOf } from './primitive';
import { surfacesOf } from './surface';

/**
 * The scene of a `.glb` or `.gltf` file at rest, in the file's own axes, with one part for each
 * material. Throws an error that gives the cause if the file cannot be used.
 */
export async function readGltf(path: string, readFile: ReadFile): Promise<MeshPart[]> {
  const root = (await openDocument(path, readFile)).getRoot();
  const surfaces = surfacesOf(root.listMaterials(), path);
  const batches = new Map<string, { surface: Surface; pieces: Geometry[] }>();

  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const geometry = geometryOf(primitive);
      if (!geometry) continue;

      const material = primitive.getMaterial();
      const key = [root.listMaterials().indexOf(material!), !geometry.uvs, !geometry.colors].join();
      if (!batches.has(key)) batches.set(key, { surface: surfaces.get(material)!, pieces: [] });
      const { pieces } = batches.get(key)!;
      for (const matrix of placementsOf(node)) pieces.push(transformGeometry(geometry, matrix));
    }
  });

  if (batches.size === 0) throw new Error('its scene is empty: it has no triangles');
  return [...batches.values()].map(({ surface, pieces }) => ({
    surface,
    geometry: mergeGeometries(pieces),
  }));
}

/** One matrix, unless the node asks for its mesh to be repeated. */
function placementsOf(node: Node): mat4[] {
  const world = node.getWorldMatrix();
  const copies = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!copies) return [world];

  return Array.from({ length: copies.listAttributes()[0].getCount() }, (_, copy) => {
    const read = (name: string, fallback: number[]): number[] =>
      copies.getAttribute(name)?.getElement(copy, []) ?? fallback;
    const local = mat4.fromRotationTranslationScale(
      mat4.create(),
      read('ROTATION', [0, 0, 0, 1]),
      read('TRANSLATION', [0, 0, 0]),
      read('SCALE', [1, 1, 1]),
    );
    return mat4.multiply(local, world, local);
  });
}
