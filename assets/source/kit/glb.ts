/** Turns a shape into a binary glTF file, with one primitive for each material. */
import { Document, NodeIO } from '@gltf-transform/core';
import type { Material as GltfMaterial, Primitive, TypedArray } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMeshQuantization } from '@gltf-transform/extensions';
import type { Material } from './finishes';
import { panelTexture } from './panel-texture';
import { turned } from './shape';
import type { Point, Shape } from './shape';
import { packVertices } from './vertices';
import type { Vertices } from './vertices';

const EXTENSIONS = [KHRMaterialsEmissiveStrength, KHRMeshQuantization];

/** A piece that moves or is lost by itself. Its shape is built about its own origin. */
export interface NamedPart {
  readonly name: string;
  readonly origin: Point;
  readonly shape: Shape;
}

export function toGlb(
  shape: Shape,
  tileSize: number,
  parts: readonly NamedPart[] = [],
): Promise<Uint8Array> {
  const document = new Document();
  document.createBuffer();
  document.createExtension(KHRMeshQuantization).setRequired(true);

  const scene = document.createScene();
  for (const part of [{ name: '', origin: [0, 0, 0] as const, shape }, ...parts]) {
    // glTF's forward is +Z.
    const faces = turned([0, -90, 0], part.shape);
    const [x, y, z] = part.origin;
    const mesh = document.createMesh();
    for (const material of new Set(faces.map((face) => face.finish.material))) {
      const own = faces.filter((face) => face.finish.material === material);
      mesh.addPrimitive(addPrimitive(document, packVertices(own, tileSize), material));
    }
    scene.addChild(document.createNode(part.name).setMesh(mesh).setTranslation([-z, y, x]));
  }
  document.getRoot().setDefaultScene(scene);
  return new NodeIO().registerExtensions(EXTENSIONS).writeBinary(document);
}

function addPrimitive(document: Document, vertices: Vertices, material: Material): Primitive {
  const known = document
    .getRoot()
    .listMaterials()
    .find((each) => each.getName() === material.name);
  const primitive = document
    .createPrimitive()
    .setMaterial(known ?? addMaterial(document, material));

  function addAttribute(name: string, type: 'VEC2' | 'VEC3', array: TypedArray): void {
    const accessor = document.createAccessor().setType(type).setArray(array);
    primitive.setAttribute(name, accessor.setNormalized(!(array instanceof Float32Array)));
  }

  addAttribute('POSITION', 'VEC3', vertices.positions);
  addAttribute('NORMAL', 'VEC3', vertices.normals);
  addAttribute('COLOR_0', 'VEC3', vertices.colors);
  if (material.panelled) addAttribute('TEXCOORD_0', 'VEC2', vertices.uvs);
  return primitive.setIndices(document.createAccessor().setArray(vertices.indices));
}

function addMaterial(document: Document, material: Material): GltfMaterial {
  const result = document
    .createMaterial(material.name)
    .setMetallicFactor(material.metalness)
    .setRoughnessFactor(material.roughness);

  if (material.panelled) {
    const texture =
      document.getRoot().listTextures()[0] ??
      document.createTexture('panels').setMimeType('image/png').setImage(panelTexture());
    result.setBaseColorTexture(texture);
  }
  if (material.glow) {
    const [red, green, blue] = material.glow;
    const strength = Math.max(red, green, blue);
    const extension = document.createExtension(KHRMaterialsEmissiveStrength);
    result
      .setEmissiveFactor([red / strength, green / strength, blue / strength])
      .setExtension(
        extension.extensionName,
        extension.createEmissiveStrength().setEmissiveStrength(strength),
      );
  }
  return result;
}
