/** Turns a glTF file's scene into a tree of nodes. */
import { Primitive } from '@gltf-transform/core';
import type { Material as GltfMaterial, Node, Root } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4 } from '../../math/vector';
import { transformGeometry } from '../geometry';
import { MAP_NAMES, type MeshPart } from '../mesh';
import type { Model, ModelNode } from '../model';
import { skinOf } from './deform';
import { openDocument, type ReadFile } from './document';
import { convertMaterials, type ConvertedMaterial } from './materials';
import { geometryOf } from './triangles';

/** Reads a `.glb` or `.gltf` file. Throws an error that gives the cause if it cannot be used. */
export async function readGltf(path: string, readFile: ReadFile): Promise<Model> {
  const { document, unread } = await openDocument(path, readFile);
  const file = document.getRoot();
  const materials = convertMaterials(file.listMaterials(), path);
  const nodes = (file.getDefaultScene() ?? file.listScenes()[0])?.listChildren() ?? [];

  const convert = (node: Node): ModelNode => ({
    name: node.getName(),
    origin: node.getWorldTranslation(),
    pieces: piecesOf(node, materials),
    children: node.listChildren().map(convert),
  });
  return {
    root: { name: '', origin: [0, 0, 0], pieces: [], children: nodes.map(convert) },
    leftOut: [...featuresLeftOut(file, materials), ...unread],
  };
}

type Materials = ReadonlyMap<GltfMaterial | null, ConvertedMaterial>;

function piecesOf(node: Node, materials: Materials): MeshPart[] {
  return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const { material, uvSources } = materials.get(primitive.getMaterial())!;
    const geometry = geometryOf(primitive, node, uvSources);
    if (!geometry) return [];
    const placements = skinOf(primitive, node) ? [mat4.create()] : placementsOf(node);
    return placements.map((matrix) => ({
      material,
      geometry: transformGeometry(geometry, matrix),
    }));
  });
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

function featuresLeftOut(file: Root, materials: Materials): string[] {
  const primitives = file.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  function lacksUvs(primitive: Primitive): boolean {
    const { material, uvSources } = materials.get(primitive.getMaterial())!;
    const sources = MAP_NAMES.flatMap((name) => uvSources[material[name]?.uvSet ?? -1] ?? []);
    return sources.some(({ texCoord }) => !primitive.getAttribute(`TEXCOORD_${texCoord}`));
  }

  const features = {
    animations: file.listAnimations().length > 0,
    cameras: file.listNodes().some((node) => node.getCamera()),
    lights: file.listNodes().some((node) => node.getExtension('KHR_lights_punctual')),
    'points and lines': primitives.some((each) => each.getMode() < Primitive.Mode.TRIANGLES),
    'scenes other than the default': file.listScenes().length > 1,
    'texture coordinates that a material names and its mesh lacks': primitives.some(lacksUvs),
  };
  return Object.entries(features).flatMap(([name, isUsed]) => (isUsed ? name : []));
}
