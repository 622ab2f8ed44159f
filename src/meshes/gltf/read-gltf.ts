/** Turns a glTF file's scene into mesh parts. */
import { Primitive } from '@gltf-transform/core';
import type {
  Accessor,
  Material as GltfMaterial,
  Node,
  Texture,
  TextureInfo,
} from '@gltf-transform/core';
import type { EmissiveStrength, InstancedMesh, Transform } from '@gltf-transform/extensions';
import { cos, sin } from '../../math/scalar';
import { mat4, vec3 } from '../../math/vector';
import { gather, mergeGeometries, transformGeometry, withFlatNormals } from '../geometry';
import { PLAIN_MATERIAL, toImageFile } from '../mesh';
import type { Geometry, ImageFile, Material, MeshPart } from '../mesh';
import { applyMorphs, applySkin, skinOf } from './deform';
import { openDocument, type ReadFile } from './document';

/**
 * The scene of a `.glb` or `.gltf` file at rest, in the file's own axes, with one part for each
 * material. Throws an error that gives the cause if the file cannot be used.
 */
export async function readGltf(path: string, readFile: ReadFile): Promise<MeshPart[]> {
  const root = (await openDocument(path, readFile)).getRoot();
  const converted = convertMaterials(root.listMaterials(), path);
  const batches = new Map<string, { material: Material; pieces: Geometry[] }>();

  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const geometry = geometryOf(primitive, node);
      if (!geometry) continue;

      const source = primitive.getMaterial();
      const key = [root.listMaterials().indexOf(source!), !geometry.uvs, !geometry.colors].join();
      if (!batches.has(key)) batches.set(key, { material: converted.get(source)!, pieces: [] });
      const { pieces } = batches.get(key)!;
      const placements = skinOf(primitive, node) ? [mat4.create()] : placementsOf(node);
      for (const matrix of placements) pieces.push(transformGeometry(geometry, matrix));
    }
  });

  if (batches.size === 0) throw new Error('its scene is empty: it has no triangles');
  return [...batches.values()].map(({ material, pieces }) => ({
    material,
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

// Primitives, however they are packed, as plain triangles

/** Gives `undefined` for points and lines, which have no area. */
function geometryOf(primitive: Primitive, node: Node): Geometry | undefined {
  const positions = floatsOf(primitive.getAttribute('POSITION'), 3);
  if (!positions) return undefined;

  const vertexCount = positions.length / 3;
  const listed = primitive.getIndices()?.getArray() ?? Array(vertexCount).keys();
  const corners = toTriangles(Uint32Array.from(listed), primitive.getMode());
  if (corners.length === 0) return undefined;

  const vertices = { positions, normals: floatsOf(primitive.getAttribute('NORMAL'), 3) };
  applyMorphs(vertices, primitive, node);
  const skin = skinOf(primitive, node);
  const isMirrored = skin && applySkin(vertices, primitive, skin);
  if (isMirrored) corners.reverse();
  if (corners.some((index) => index >= vertexCount) || !positions.every(Number.isFinite)) {
    throw new Error('it is damaged: a vertex is missing or not a number');
  }

  // Primitives may share one list of vertices, and those unused would spoil bounds and hulls.
  const used = Uint32Array.from(new Set(corners));
  const newIndices = new Uint32Array(vertexCount);
  used.forEach((vertex, index) => (newIndices[vertex] = index));
  const keep = (values: Float32Array | undefined, width: number): Float32Array | undefined =>
    values && gather(values, width, used);

  const normals = keep(vertices.normals, 3);
  const geometry = {
    positions: gather(positions, 3, used),
    indices: corners.map((vertex) => newIndices[vertex]),
    uvs: keep(uvsOf(primitive), 2),
    colors: keep(floatsOf(primitive.getAttribute('COLOR_0'), 4), 4),
  };
  return normals ? { ...geometry, normals } : withFlatNormals(geometry);
}

function toTriangles(vertices: Uint32Array, mode: number): Uint32Array {
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  if (mode === TRIANGLES) return vertices.subarray(0, vertices.length - (vertices.length % 3));

  const corners: number[] = [];
  for (let i = 0; i + 2 < vertices.length; i++) {
    // Every other triangle of a strip winds the opposite way.
    const odd = i % 2;
    if (mode === TRIANGLE_STRIP) corners.push(i, i + 1 + odd, i + 2 - odd);
    if (mode === TRIANGLE_FAN) corners.push(i + 1, i + 2, 0);
  }
  return Uint32Array.from(corners, (corner) => vertices[corner]);
}

/** Undoes quantization. A colour with no alpha gets 1. */
function floatsOf(accessor: Accessor | null, width: number): Float32Array | undefined {
  if (!accessor) return undefined;
  const floats = new Float32Array(width * accessor.getCount());
  const element = [1, 1, 1, 1];
  for (let row = 0; row < accessor.getCount(); row++) {
    accessor.getElement(row, element);
    for (let i = 0; i < width; i++) floats[width * row + i] = element[i];
  }
  return floats;
}

/** All of a material's images share one set of coordinates: those of the first that it has. */
function uvsOf(primitive: Primitive): Float32Array | undefined {
  const material = primitive.getMaterial();
  const info: TextureInfo | null | undefined =
    material?.getBaseColorTextureInfo() ??
    material?.getEmissiveTextureInfo() ??
    material?.getNormalTextureInfo() ??
    material?.getMetallicRoughnessTextureInfo();
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  const set = transform?.getTexCoord() ?? info?.getTexCoord() ?? 0;
  const uvs = floatsOf(primitive.getAttribute(`TEXCOORD_${set}`), 2);
  if (uvs && transform) applyTransform(uvs, transform);
  return uvs;
}

function applyTransform(uvs: Float32Array, transform: Transform): void {
  const [scale, offset] = [transform.getScale(), transform.getOffset()];
  const [sine, cosine] = [sin(transform.getRotation()), cos(transform.getRotation())];
  for (let i = 0; i < uvs.length; i += 2) {
    const [u, v] = [uvs[i] * scale[0], uvs[i + 1] * scale[1]];
    uvs[i] = offset[0] + cosine * u + sine * v;
    uvs[i + 1] = offset[1] - sine * u + cosine * v;
  }
}

// Materials

/** If a model has materials of this name, an entity's tint colours those alone. */
const PAINT = /^paint\b/i;

/** Our form of each of a file's materials, and under `null` for parts that have none. */
function convertMaterials(
  materials: GltfMaterial[],
  path: string,
): Map<GltfMaterial | null, Material> {
  const hasPaint = materials.some((material) => PAINT.test(material.getName()));
  const images = new Map<Texture, ImageFile>();

  function imageOf(texture: Texture | null): ImageFile | undefined {
    if (!texture) return undefined;
    if (!images.has(texture)) {
      const name = `${path}: ${texture.getURI() || texture.getName() || `image ${images.size}`}`;
      images.set(texture, toImageFile(name, texture.getImage() ?? new Uint8Array()));
    }
    return images.get(texture);
  }

  const converted = new Map<GltfMaterial | null, Material>();
  converted.set(null, { ...PLAIN_MATERIAL, color: [1, 1, 1], tinted: !hasPaint });
  for (const material of materials) {
    const [red, green, blue, opacity] = material.getBaseColorFactor();
    const glowStrength = material
      .getExtension<EmissiveStrength>('KHR_materials_emissive_strength')
      ?.getEmissiveStrength();
    converted.set(material, {
      color: [red, green, blue],
      opacity,
      metalness: material.getMetallicFactor(),
      roughness: material.getRoughnessFactor(),
      glow: vec3.scale(vec3.create(), material.getEmissiveFactor(), glowStrength ?? 1),
      unlit: material.getExtension('KHR_materials_unlit') !== null,
      doubleSided: material.getDoubleSided(),
      alphaMode: material.getAlphaMode().toLowerCase() as Material['alphaMode'],
      alphaCutoff: material.getAlphaCutoff(),
      tinted: !hasPaint || PAINT.test(material.getName()),
      colorMap: imageOf(material.getBaseColorTexture()),
      metalRoughnessMap: imageOf(material.getMetallicRoughnessTexture()),
      normalMap: imageOf(material.getNormalTexture()),
      glowMap: imageOf(material.getEmissiveTexture()),
      occlusionMap: imageOf(material.getOcclusionTexture()),
    });
  }
  return converted;
}
