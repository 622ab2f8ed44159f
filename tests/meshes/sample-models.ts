/** Small glTF files of every variety, built in memory. */
import { Document, Logger, NodeIO } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { PNG } from 'pngjs';
import { boxGeometry } from '../../src/meshes/primitives';

await MeshoptEncoder.ready;
const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(extensions.ALL_EXTENSIONS)
  .registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });

export const IMAGE = new Uint8Array(PNG.sync.write(new PNG({ width: 1, height: 1 })));

/** A box with edges of 1, 2 and 4 about (10, 20, 30), and the handles to change it by. */
export function sampleBox(change = () => {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const { positions, normals, uvs, indices } = boxGeometry([1, 2, 4]);
  const material = document.createMaterial();
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute('TEXCOORD_0', accessor('VEC2', uvs))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(material);
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document
    .createScene()
    .addChild(document.createNode().setTranslation([10, 20, 30]).addChild(node));

  const use = (name) => document.createExtension(extensions[name]).setRequired(true);
  const paint = (bytes = IMAGE) =>
    material.setBaseColorTexture(document.createTexture().setMimeType('image/png').setImage(bytes));
  change({ document, node, primitive, material, accessor, use, paint });
  return document;
}

/** Ways of storing that box which must all give it back. */
export const PACKINGS = {
  plain() {},
  'with no normals': ({ primitive }) => primitive.setAttribute('NORMAL', null),
  mirrored: ({ node }) => node.setScale([-1, 1, 1]),
  quantized({ primitive, node, use }) {
    use('KHRMeshQuantization');
    const corners = primitive.getAttribute('POSITION');
    corners.setArray(Int16Array.from(corners.getArray(), (part) => 32767 * Math.sign(part)));
    corners.setNormalized(true);
    node.setScale([0.5, 1, 2]);
  },
  'with Draco': ({ use }) => use('KHRDracoMeshCompression'),
  'with meshopt': ({ use }) => use('EXTMeshoptCompression'),
  'as two instances'({ node, accessor, use }) {
    const halves = use('EXTMeshGPUInstancing')
      .createInstancedMesh()
      .setAttribute('TRANSLATION', accessor('VEC3', Float32Array.of(0, 0, 1, 0, 0, -1)))
      .setAttribute('SCALE', accessor('VEC3', Float32Array.of(1, 1, 0.5, 1, 1, 0.5)));
    node.setExtension('EXT_mesh_gpu_instancing', halves);
  },
};

export const toGlb = (document) => io.writeBinary(document);

/** The JSON, and the files that it names. */
export const toGltf = (document) => io.writeJSON(document, { basename: 'my box' });
