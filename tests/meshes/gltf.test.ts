import { describe, expect, test } from 'vitest';
import { boundsOf, wholeGeometry } from '../../src/meshes/geometry';
import { expectErrors, expectWarnings, level, loadGood } from '../level/support';
import { expectNear } from '../support/expect-near';
import { normalAgreement, trianglesOf, volumeOf } from './measure';
import { PACKINGS, IMAGE, sampleBox, toGlb, toGltf } from './sample-models';

const levelWith = (attributes = '', shape = '') =>
  level(`<Mesh name="m" file="kit/model" ${attributes}/>
    <PhysicsModel name="m">${shape}</PhysicsModel><PhysicsEntity mesh="m" physicsModel="m"/>`);

async function partOf(change, attributes) {
  const files = { 'kit/model': await toGlb(sampleBox(change)) };
  return (await loadGood(levelWith(attributes), { files })).meshes[0].parts[0];
}

async function filesOf(document, edit = () => {}) {
  const { json, resources } = await toGltf(document);
  edit(json, resources);
  const beside = Object.entries(resources).map(([name, bytes]) => [`kit/${name}`, bytes]);
  return { 'kit/model': JSON.stringify(json), ...Object.fromEntries(beside) };
}

const flatSquare =
  (mode, corners) =>
  ({ primitive, accessor }) => {
    primitive.setAttribute('POSITION', accessor('VEC3', Float32Array.from(corners.flat())));
    primitive
      .setAttribute('NORMAL', null)
      .setAttribute('TEXCOORD_0', null)
      .setIndices(null)
      .setMode(mode);
  };
const [A, B, C, D] = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
const STRIP = flatSquare(5, [A, B, D, C]);
const FAN = flatSquare(6, [A, B, C, D]);

test.each(Object.entries(PACKINGS))('a box stored %s is drawn, and collides', async (_, change) => {
  const files = { 'kit/model': await toGlb(sampleBox(change)) };
  const { meshes, models } = await loadGood(levelWith('scale="2"', '<Hull mesh="m"/>'), { files });
  const geometry = wholeGeometry(meshes[0]);
  const { center, halfSize } = boundsOf(geometry.positions);
  expectNear(center, [0, 0, 0], 1e-3);
  expectNear(halfSize, [4, 2, 1], 1e-3);
  expectNear(volumeOf(geometry), 64, 0.05);
  expect(normalAgreement(geometry)).toBeGreaterThan(0.999);
  expectNear(models[0].volume, 64, 0.05);
});

test.each([
  ['+z', [30, 20, -10]],
  ['-z', [-30, 20, 10]],
  ['+x', [10, 20, 30]],
  ['-x', [-10, 20, -30]],
  ['+y', [20, -10, 30]],
  ['-y', [-20, 10, 30]],
])('forward="%s" turns that axis onto the nose', async (forward, center) => {
  const { geometry } = await partOf(undefined, `forward="${forward}" origin="file"`);
  expectNear(boundsOf(geometry.positions).center, center, 1e-5);
});

test.each([
  ['strip', STRIP],
  ['fan', FAN],
])('every triangle of a %s faces the same way', async (_, change) => {
  const facings = trianglesOf((await partOf(change, 'forward="+x"')).geometry);
  expectNear(
    facings.flatMap(({ facing }) => facing),
    [0, 0, 1, 0, 0, 1],
    1e-6,
  );
});

test('buffers and images may stand beside the file, or inside it', async () => {
  const textured = () => sampleBox(({ paint }) => paint());
  const beside = await filesOf(textured(), ({ buffers }) => (buffers[0].uri = 'my%20box.bin'));
  const inside = await filesOf(textured(), ({ buffers, images }, resources) => {
    for (const each of [...buffers, ...images]) {
      each.uri = `data:application/octet-stream;base64,${Buffer.from(resources[each.uri]).toString('base64')}`;
    }
  });
  for (const files of [beside, { 'kit/model': inside['kit/model'] }]) {
    const [{ geometry, material }] = (await loadGood(levelWith(), { files })).meshes[0].parts;
    expectNear(volumeOf(geometry), 8, 1e-5);
    expect([...material.colorMap.bytes]).toEqual([...IMAGE]);
  }
});

describe('materials', () => {
  test('keep their looks, and the level can change it', async () => {
    const change = ({ material, use }) =>
      material
        .setBaseColorFactor([1, 0.5, 0, 0.25])
        .setAlphaMode('BLEND')
        .setMetallicFactor(0.75)
        .setExtension('KHR_materials_unlit', use('KHRMaterialsUnlit').createUnlit());
    expect((await partOf(change, 'roughness="0.125"')).material).toMatchObject({
      color: [1, 0.5, 0],
      opacity: 0.25,
      alphaMode: 'blend',
      metalness: 0.75,
      roughness: 0.125,
      unlit: true,
    });
  });

  test('keep vertex colours of any width', async () => {
    const { geometry } = await partOf(({ primitive, accessor }) => {
      const bytes = Uint8Array.from({ length: 3 * 24 }, (_, index) => [255, 51, 0][index % 3]);
      primitive.setAttribute('COLOR_0', accessor('VEC3', bytes).setNormalized(true));
    });
    expectNear(geometry.colors.subarray(-4), [1, 0.2, 0, 1], 1e-6);
  });

  test('have a texture transform applied to their coordinates', async () => {
    const { geometry } = await partOf(({ material, use, paint }) => {
      paint();
      const transform = use('KHRTextureTransform')
        .createTransform()
        .setScale([2, 3])
        .setOffset([5, 0]);
      material.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
    });
    expect(new Set(geometry.uvs)).toEqual(new Set([5, 7, 0, 3]));
  });

  test('give each map its own coordinates, and share those that lie alike', async () => {
    const { geometry, material } = await partOf(({ material, primitive, accessor, use, paint }) => {
      const texture = paint().getBaseColorTexture();
      material.setNormalTexture(texture).setOcclusionTexture(texture).setEmissiveTexture(texture);
      primitive.setAttribute('NORMAL', null);
      primitive.setAttribute('TEXCOORD_1', accessor('VEC2', new Float32Array(48).fill(0.25)));
      material.getOcclusionTextureInfo().setTexCoord(1);
      const moved = use('KHRTextureTransform').createTransform().setOffset([2, 2]);
      material.getEmissiveTextureInfo().setExtension('KHR_texture_transform', moved);
    });
    const sets = [geometry.uvs, ...geometry.moreUvs];
    expect(sets.map((set) => set.length)).toEqual([72, 72, 72]);
    const { colorMap, normalMap, glowMap, occlusionMap } = material;
    expect(
      [colorMap, normalMap, glowMap, occlusionMap].map(({ uvSet }) => new Set(sets[uvSet])),
    ).toEqual([new Set([0, 1]), new Set([0, 1]), new Set([2, 3]), new Set([0.25])]);
  });
});

describe('a warning at the file names what is left out:', () => {
  const coated = (json) => (json.extensionsUsed = ['KHR_materials_clearcoat', 'KHR_xmp_json_ld']);
  test.each([
    ['animations', ({ document }) => document.createAnimation()],
    ['cameras', ({ document, node }) => node.setCamera(document.createCamera())],
    [
      'lights',
      ({ node, use }) =>
        node.setExtension('KHR_lights_punctual', use('KHRLightsPunctual').createLight()),
    ],
    [
      'points and lines',
      ({ node, primitive }) => node.getMesh().addPrimitive(primitive.clone().setMode(1)),
    ],
    ['scenes other than the default', ({ document }) => document.createScene()],
    [
      'texture coordinates that .* lacks',
      ({ paint }) => paint().getBaseColorTextureInfo().setTexCoord(1),
    ],
    ['KHR_materials_clearcoat', undefined, coated],
  ])('%s', async (feature, change, edit) => {
    const files = await filesOf(sampleBox(change), edit);
    const pattern = new RegExp(`kit/model" uses what is not drawn: ${feature}$`);
    await expectWarnings(levelWith(), [[2, pattern]], { files });
  });

  test('nothing, if all is drawn', async () => {
    const document = sampleBox(({ material, use, paint }) => {
      paint();
      const glass = use('KHRMaterialsTransmission').createTransmission().setTransmissionFactor(1);
      material.setExtension('KHR_materials_transmission', glass);
    });
    await expectWarnings(levelWith(), [], { files: await filesOf(document) });
  });
});

describe('an error names the file and the cause, for', () => {
  const edited = (edit) => filesOf(sampleBox(), edit);
  const glb = async (change, length) => ({
    'kit/model': (await toGlb(sampleBox(change))).subarray(0, length),
  });

  test.each([
    ['text', () => ({ 'kit/model': 'glTF but not really' }), /not a glTF/],
    ['an empty file', () => ({ 'kit/model': '' }), /not a glTF/],
    ['other JSON', () => ({ 'kit/model': '{}' }), /not a glTF 2/],
    ['a file cut in its header', () => glb(undefined, 14), /cut short/],
    ['a file cut in its JSON', () => glb(undefined, 100), /cut short/],
    ['a file cut in its data', () => glb(undefined, -100), /cut short/],
    ['a missing buffer', () => edited((json) => (json.buffers[0].uri = 'gone.bin')), /gone\.bin/],
    ['a missing accessor', () => edited((json) => json.accessors.pop()), /damaged/],
    ['an endless accessor', () => edited((json) => (json.accessors[1].count = 4e8)), /damaged/],
    ['a loop of nodes', () => edited((json) => (json.nodes[0].children = [1])), /damaged/],
    [
      'an index past the end',
      () => glb(({ primitive }) => primitive.getIndices().setScalar(0, 99)),
      /damaged/,
    ],
    [
      'an extension',
      () => edited((json) => (json.extensionsRequired = ['KHR_texture_basisu'])),
      /KHR_texture_basisu/,
    ],
    ['lines alone', () => glb(({ primitive }) => primitive.setMode(1)), /no triangles/],
    ['an image that is none', () => glb(({ paint }) => paint(new Uint8Array(9))), /not a PNG/],
  ])('%s', async (_, makeFiles, cause) => {
    const pattern = new RegExp(`kit/model.*${cause.source}`);
    await expectErrors(levelWith(), [[2, pattern]], { files: await makeFiles() });
  });
});

test.each(['Hull', 'Box'])('a %s round a flat mesh is an error at the shape', async (tag) => {
  const files = { 'kit/model': await toGlb(sampleBox(STRIP)) };
  await expectErrors(levelWith('', `<${tag} mesh="m"/>`), [[3, /"m" is flat/]], { files });
});
