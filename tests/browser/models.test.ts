import { expect } from 'vitest';
import { level } from '../level/support';
import { PACKINGS, sampleBox, toGlb } from '../meshes/sample-models';
import { browserTest, useGame } from '../support/browser';
import { fly } from '../support/flight';
import {
  DARK_SKY,
  difference,
  EYE,
  hueOf,
  MIDDLE,
  openScene,
  pngOf,
  sum,
  SUN_BEHIND,
} from './scene-support';

const game = useGame();

const PRIMITIVES = ['asteroid', 'cone', 'torus'];

browserTest(
  'hulls of every kind of model tumble and collide alike in Chromium and Node',
  async () => {
    const sources = PRIMITIVES.map((primitive) => `primitive="${primitive}"`);
    for (const [index, change] of Object.values(PACKINGS).entries()) {
      const tilted = sampleBox((handles) => {
        change(handles);
        handles.node.setRotation([0.1, 0.7, 0.1, 0.7]);
      });
      game.write(`levels/box-${index}.glb`, await toGlb(tilted));
      sources.push(`file="box-${index}.glb"`);
    }
    const pairs = sources.map(
      (source, index) => `<Mesh name="m${index}" ${source}/>
      <PhysicsModel name="m${index}" density="1"><Hull mesh="m${index}"/></PhysicsModel>
      <Group position.z="${20 * index}">
        <PhysicsEntity name="a${index}" physicsModel="m${index}" angularVelocity="20 40 10"/>
        <PhysicsEntity physicsModel="m${index}" position.x="6" velocity.x="-5"/>
      </Group>`,
    );
    game.write('levels/models.xml', level(pairs.join('')));

    const page = await game.open('?level=models&at=2&quality=low');
    const report = await fly(`${game.project().folder}/levels/models.xml`, 2);
    expect(new Set(report.events.map(({ entity, other }) => entity ?? other)).size).toBe(
      sources.length,
    );
    expect(await page.evaluate(() => window.driftwing.report().hash)).toBe(report.hash);
  },
);

browserTest('materials look as the glTF specification says', async () => {
  const { show } = await openScene(game);
  const [x, y] = MIDDLE;

  /** The box's front is 30 pixels to the metre. It has u = 0 and v = 0 in the middle, and 1 m to 1. */
  async function draw(change, surroundings = SUN_BEHIND) {
    const box = sampleBox((handles) => {
      const { document, material, primitive } = handles;
      const [positions, uvs] = ['POSITION', 'TEXCOORD_0'].map((name) =>
        primitive.getAttribute(name),
      );
      for (let vertex = 0; vertex < uvs.getCount(); vertex++) {
        const [right, up] = positions.getElement(vertex, []);
        uvs.setElement(vertex, [-right, -up]);
      }
      material.setMetallicFactor(0).setBaseColorFactor([0.4, 0.4, 0.4, 1]);
      const image = (colorAt) =>
        document
          .createTexture()
          .setMimeType('image/png')
          .setImage(Uint8Array.from(pngOf(2, colorAt)));
      change({ ...handles, image });
    });
    const xml = `${EYE}${DARK_SKY}${surroundings}<Mesh name="box" file="box.glb"/><Entity mesh="box" position="5 0 0"/>`;
    return (await show(xml, { 'box.glb': [...(await toGlb(box))] })).at;
  }
  const middleOf = async (...args) => (await draw(...args))(x, y);
  const plain = await middleOf(() => {});

  const tilted =
    (scale) =>
    ({ material, image }) =>
      material.setNormalTexture(image(() => [128, 245, 170])).setNormalScale(scale);
  expect(difference(await middleOf(tilted(0)), plain)).toBeLessThan(4);
  expect(difference(await middleOf(tilted(1)), plain)).toBeGreaterThan(60);

  const inShade = '<Sun intensity="0"/>';
  const occluded =
    (strength) =>
    ({ material, image }) =>
      material.setOcclusionTexture(image(() => [0, 0, 0])).setOcclusionStrength(strength);
  expect(await middleOf(occluded(0), inShade)).toEqual(await middleOf(() => {}, inShade));
  expect(sum(await middleOf(occluded(0), inShade))).toBeGreaterThan(60);

  // The second set points at the white texel alone, and the first at black ones here.
  const onSecondSet = await draw(({ material, primitive, accessor, image }) => {
    primitive.setAttribute('TEXCOORD_1', accessor('VEC2', new Float32Array(48).fill(0.25)));
    material.setBaseColorTexture(image(() => [0, 0, 0]));
    material.setEmissiveTexture(image((u, v) => [0, u + v === 0 ? 255 : 0, 0]));
    material.setEmissiveFactor([1, 1, 1]).getEmissiveTextureInfo().setTexCoord(1);
  });
  expect(onSecondSet(x - 7, y - 7)[1]).toBeGreaterThan(200);

  // Red, green; blue, blue. It is clamped across, repeats down, and is not smoothed.
  const sampled = await draw(({ material, image }) => {
    const colors = (u, v) =>
      [v === 0 && u === 0, v === 0 && u === 1, v === 1].map((on) => 255 * on);
    material.setBaseColorTexture(image(colors));
    material.getBaseColorTextureInfo().setWrapS(33071).setMagFilter(9728);
  });
  expect([sampled(x - 7, y + 7), sampled(x - 7, y - 7)].map(hueOf)).toEqual(['red', 'blue']);
  expect(difference(sampled(x + 7, y + 12), sampled(x + 7, y + 7))).toBeLessThan(9);

  const glossy =
    (diffuse, specular) =>
    ({ material, use }) => {
      const extension = use('KHRMaterialsPBRSpecularGlossiness').createPBRSpecularGlossiness();
      extension
        .setDiffuseFactor([...diffuse, 1])
        .setSpecularFactor(specular)
        .setGlossinessFactor(0);
      material.setMetallicFactor(1).setBaseColorFactor([1, 0, 0, 1]);
      material.setExtension('KHR_materials_pbrSpecularGlossiness', extension);
    };
  const asPaint = glossy(Array(3).fill(0.4 / 0.96), [0.04, 0.04, 0.04]);
  expect(difference(await middleOf(asPaint), plain)).toBeLessThan(4);
  expect(hueOf(await middleOf(glossy([0, 0, 0], [0, 0, 1])))).toBe('blue');

  const lamp = `${inShade}<Mesh name="lamp" primitive="box" color="#000" glow="#fff" glowStrength="0.5"/>
    <Entity mesh="lamp" position="12 0 0"/>`;
  const glass =
    (color) =>
    ({ material, use }) => {
      const extension = use('KHRMaterialsTransmission')
        .createTransmission()
        .setTransmissionFactor(1);
      material.setBaseColorFactor([...color, 1]).setRoughnessFactor(0);
      material.setExtension('KHR_materials_transmission', extension);
    };
  const bare = await middleOf(({ material }) => material.setAlphaMode('MASK').setAlpha(0), lamp);
  expect(sum(bare)).toBeGreaterThan(400);
  expect(difference(await middleOf(glass([1, 1, 1]), lamp), bare)).toBeLessThan(9);
  const [red, green] = await middleOf(glass([0, 1, 0]), lamp);
  expect(Math.abs(green - bare[1])).toBeLessThan(4);
  expect(red).toBeLessThan(30);
});
