import { expect } from 'vitest';
import { sampleBox, toGlb } from '../meshes/sample-models';
import { browserTest, useGame } from '../support/browser';
import {
  BALL,
  DARK_SKY,
  difference,
  EYE,
  HEIGHT,
  hueOf,
  meanDifference,
  MIDDLE,
  openScene,
  pngOf,
  sum,
  SUN_BEHIND,
  WIDTH,
} from './scene-support';

const game = useGame();

const BUSY = `
  <Mesh name="ship" file="fighter.glb"/><Mesh name="rock" primitive="asteroid"/>
  <PhysicsModel name="body"/><Camera owner="ship"/><Dust count="0"/>
  <Group position="0 0 0">
    <PhysicsEntity name="ship" mesh="ship" physicsModel="body" velocity="9 0 1"><Light/></PhysicsEntity>
    <PhysicsEntity mesh="rock" physicsModel="body" position="20 4 9" scale="4" angularVelocity="0 30 0"/>
    <Entity position="9000 0 -5000"><Planet radius="3000" rings="1.3 2"/></Entity>
  </Group>`;

browserTest('depth is right from 0.1 m to 1e9 m in one view', async () => {
  const { show } = await openScene(game);
  const { at } = await show(`${EYE}${DARK_SKY}${SUN_BEHIND}${BALL}
    <Entity position="2e9 0 0"><Planet kind="rocky" radius="1e9" color="#0000ff" accent="#0000ff" atmosphere="0"/></Entity>
    <Entity mesh="ball" position="0.11 0 0" scale="0.005" tint="#ff0000"/>
    <Entity mesh="ball" position="0.2 0 0" scale="0.03" tint="#00ff00"/>
    <Entity mesh="ball" position="9e8 0 3e8" scale="5e7" tint="#ff0000"/>
    <Entity mesh="ball" position="1.5e9 0 -5e8" scale="1e8" tint="#ff0000"/>`);
  const [x, y] = MIDDLE;
  expect([0, 9, 20, 30, -30].map((offset) => hueOf(at(x + offset, y)))).toEqual([
    'red',
    'green',
    'blue',
    'red',
    'blue',
  ]);
  // The planet spans 30°, which is 52 pixels.
  expect(at(x, y - 48)[2]).toBeGreaterThan(80);
  expect(sum(at(x, y - 54))).toBeLessThan(9);
});

browserTest('the sky has no seams, and six images stand upright on their sides', async () => {
  const { show } = await openScene(game);
  // Turned by 45°, the edge between two faces runs down the middle of the image. A narrow
  // view magnifies the texels, so that any step stands out.
  for (const bearing of [45, 135, 225, 315]) {
    const { at } = await show(
      `${EYE.replace('bearing="0"', `bearing="${bearing}"`).replace('90', '25')}<Sky nebula="4" stars="0"/><Sun intensity="0"/>`,
    );
    const stepAt = (x) =>
      sum(Array.from({ length: HEIGHT }, (_, y) => difference(at(x - 1, y), at(x, y))));
    expect(stepAt(MIDDLE[0])).toBeGreaterThan(HEIGHT);
    expect(stepAt(MIDDLE[0])).toBeLessThan(
      1.5 * Math.max(stepAt(MIDDLE[0] - 2), stepAt(MIDDLE[0] + 2)),
    );
  }

  // Red grows to the right and green downwards; blue tells the faces apart.
  const faces = ['front', 'left', 'back', 'right', 'top', 'bottom'];
  const files = Object.fromEntries(
    faces.map((face, index) => [
      `${face}.png`,
      pngOf(8, (x, y) => [x < 4 ? 0 : 200, y < 4 ? 0 : 200, 40 * index]),
    ]),
  );
  const sky = `<Sky ${faces.map((face) => `${face}="${face}.png"`).join(' ')}/><Sun intensity="0"/>`;
  const views = [
    [0, 0],
    [90, 0],
    [180, 0],
    [270, 0],
    [0, -1e6],
    [0, 1e6],
  ];
  for (const [index, [bearing, height]] of views.entries()) {
    const { at } = await show(
      `<Camera focus="0 0 0" bearing="${bearing}" distance="1" height="${height}"/><Dust count="0"/>${sky}`,
      files,
    );
    expect(difference(at(190, 60), [200, 0, 40 * index]), faces[index]).toBeLessThan(12);
    expect(difference(at(130, 120), [0, 200, 40 * index]), faces[index]).toBeLessThan(12);
  }
});

browserTest('a scene looks the same at 1e9 m, and after the context is lost', async () => {
  const { page, run, show, draw } = await openScene(game);
  await show(BUSY);
  const home = await draw(20);
  await show(BUSY.replace('position="0 0 0"', 'position="1e9 -1e9 1e9"'));
  const far = await draw(20);
  expect(meanDifference(far, home)).toBeLessThan(0.01);

  await page.evaluate(`new Promise((resolve) => {
    fixture.canvas.addEventListener('webglcontextrestored', resolve);
    fixture.scene.renderer.gl.getExtension('WEBGL_lose_context').loseContext();
    fixture.draw();
  })`);
  expect(await run('scene.isLost')).toBe(false);
  expect(meanDifference(await draw(), far)).toBe(0);
  expect(meanDifference(await draw(20), far)).toBeGreaterThan(0.1);
});

browserTest('50 reloads leak nothing, and do not bake again', async () => {
  const { page, run, show } = await openScene(game, { viewport: { width: 64, height: 36 } });
  const files = {
    'a.png': pngOf(2, () => [9, 9, 9]),
    'b.png': pngOf(2, () => [9, 9, 9]).slice(0, 40),
  };
  const level = BUSY.replace('primitive="asteroid"', 'primitive="sphere" texture="a.png"');
  await show(level, files);
  const before = await run('held');

  await page.evaluate(
    'window.bakes = 0; fixture.scene.renderer.gl.texStorage2D = () => bakes++; 0',
  );
  for (let reload = 0; reload < 50; reload++) await show(level, files);
  await expect(show(level.replace('a.png', 'b.png'), files)).rejects.toThrow('b.png');
  expect(await run('held')).toEqual(before);
  expect(await page.evaluate('bakes')).toBe(0);
});

browserTest('lights, shadows and glare fall where they should', async () => {
  const { run, show } = await openScene(game);
  const [x, y] = MIDDLE;
  const wall = `${EYE}${DARK_SKY}${BALL}<Mesh name="wall" primitive="box" size="0.01 3 3"/><Entity mesh="wall" position="1 0 0"/>`;
  const light = (attributes) =>
    `${wall}<Sun intensity="0"/><Entity rotation="0 90 0"><Light color="#ff0000" range="9" ${attributes}/></Entity>`;
  const point = await show(light(''));
  const spot = await show(light('type="spot" direction="0 0 1" angle="40"'));
  expect([point, spot].flatMap(({ at }) => [at(x, y)[0] > 150, at(x + 45, y)[0] > 150])).toEqual([
    true,
    true,
    true,
    false,
  ]);

  await run('scene.quality.pin("medium")');
  const shaded = await show(
    `${wall}<Sun direction="-1 0 1"/><Entity mesh="ball" position="0.6 0 0.4" scale="0.1"/>`,
  );
  expect(sum(shaded.at(x, y))).toBeLessThan(0.6 * sum(shaded.at(x - 30, y)));

  const sunAhead = `${EYE}${DARK_SKY}${BALL}<Sun direction="1 0 0" size="4"/>`;
  const glare = async (xml) => sum((await show(xml)).at(x + 12, y + 5));
  const open = await glare(sunAhead);
  expect(open).toBeGreaterThan(
    20 + (await glare(sunAhead.replace('size="4"', 'size="4" glare="0"'))),
  );
  const covered = `${sunAhead}<Entity mesh="ball" position="9 0 0"/>`;
  expect(await glare(covered)).toBe(await glare(covered.replace('size="4"', 'size="4" glare="0"')));
});

browserTest('a plated model has fewer triangles far away, and keeps its brightness', async () => {
  const { run, show } = await openScene(game, {
    viewport: { width: 2 * WIDTH, height: 2 * HEIGHT },
  });
  const views = [];
  for (const distance of [80, 160, 640, 2560]) {
    const { data } =
      await show(`${EYE}<Sky nebula="0" stars="0" ambient="0"/>${SUN_BEHIND}<Mesh name="ship" file="freighter.glb"/>
      <Entity mesh="ship" position="${distance} 0 0" scale="1.9" rotation="0 90 0"/>`);
    const light = sum([...data].filter((_, index) => index % 4 === 1));
    views.push({ light: light * distance ** 2, triangles: await run('scene.stats.triangles') });
  }
  expect(views[3].triangles).toBeLessThan(0.25 * views[0].triangles);
  expect(views[1].light / views[0].light).toBeGreaterThan(0.75);
  expect(views[2].light / views[0].light).toBeGreaterThan(0.75);
});

browserTest(
  'follows the size and density of the screen, and uploads nothing for a still scene',
  async () => {
    const { page, run, show, draw } = await openScene(game, { deviceScaleFactor: 2 });
    const first = await show(
      `${EYE}${DARK_SKY}${SUN_BEHIND}${BALL}<Entity mesh="ball" position="5 0 0"/>`,
    );
    expect([first.width, first.height]).toEqual([2 * WIDTH, 2 * HEIGHT]);

    await page.setViewportSize({ width: 200, height: 150 });
    const { width, height, at } = await draw(1);
    expect([width, height]).toEqual([400, 300]);
    // The ball is still round, with a radius of 150 / √24 pixels.
    expect(
      [at(226, 150), at(200, 176), at(236, 150), at(200, 186)].map((color) => color[0] > 100),
    ).toEqual([true, true, false, false]);
    await draw(1);
    expect(await run('scene.stats.uploadedBytes')).toBe(0);
  },
);

browserTest(
  'draws unlit, vertex-coloured, masked and normal-mapped models as glTF says',
  async () => {
    const { show } = await openScene(game);
    async function colorOf(change, sun = SUN_BEHIND) {
      const xml = `${EYE}${DARK_SKY}${sun}<Mesh name="box" file="box.glb"/><Entity mesh="box" position="5 0 0"/>`;
      const box = sampleBox((handles) => {
        handles.material.setMetallicFactor(0);
        change(handles);
      });
      return (await show(xml, { 'box.glb': [...(await toGlb(box))] })).at(...MIDDLE);
    }

    const unlit = await colorOf(({ material, primitive, accessor, use }) => {
      material.setExtension('KHR_materials_unlit', use('KHRMaterialsUnlit').createUnlit());
      material.setBaseColorFactor([0.5, 0.2, 1, 1]);
      const colors = new Float32Array(primitive.getAttribute('POSITION').getArray().length);
      primitive.setAttribute(
        'COLOR_0',
        accessor(
          'VEC3',
          colors.map((_, at) => [1, 1, 0.1][at % 3]),
        ),
      );
    }, '<Sun intensity="0"/>');
    // Linear 0.5, 0.2 and 0.1 in sRGB.
    expect(difference(unlit, [188, 124, 89])).toBeLessThan(9);

    const masked = await colorOf(({ material }) => material.setAlphaMode('MASK').setAlpha(0.4));
    expect(sum(masked)).toBeLessThan(9);

    function tiltedUp({ document, material, primitive }) {
      const [positions, uvs] = ['POSITION', 'TEXCOORD_0'].map((name) =>
        primitive.getAttribute(name),
      );
      for (let vertex = 0; vertex < uvs.getCount(); vertex++) {
        const [x, y] = positions.getElement(vertex, []);
        uvs.setElement(vertex, [x, -y]);
      }
      const image = Uint8Array.from(pngOf(2, () => [128, 218, 218]));
      material.setNormalTexture(document.createTexture().setMimeType('image/png').setImage(image));
    }
    const litFromAbove = await colorOf(tiltedUp, '<Sun direction="-1 1 0"/>');
    const litFromBelow = await colorOf(tiltedUp, '<Sun direction="-1 -1 0"/>');
    expect(sum(litFromAbove)).toBeGreaterThan(2 * sum(litFromBelow));
  },
);

browserTest('no layer marks a row dirty', async () => {
  const { run, show } = await openScene(game, { viewport: { width: 64, height: 36 } });
  await show(`${BUSY}
    <PhysicsModel name="floor" type="static"><Plane/></PhysicsModel>
    <PhysicsEntity physicsModel="floor" position="0 -900 0"/>
    <TargetController name="patrol" maxForce="30" maxTorque="5"><Target position="900 0 0"/></TargetController>
    <Scatter count="30" radius="200" seed="3">
      <PhysicsEntity physicsModel="body" controller="patrol"><Trail/><Flame/><Billboard/><Bolt/><Light/></PhysicsEntity>
    </Scatter>`);
  expect(await run('countDirtyRows(5)')).toBe(0);
});

browserTest('layers that are made afresh leave no tracker behind on the world', async () => {
  const { run, show } = await openScene(game, { viewport: { width: 64, height: 36 } });
  await show('');
  for (let toggle = 0; toggle < 3; toggle++)
    expect(await run('countTrackersAfterToggle()')).toBe(1);
});

browserTest('a colour is the same as a mesh colour, a tint or a texture, dark or not', async () => {
  const { show } = await openScene(game);
  for (const hex of ['0c1828', '4080c0']) {
    const color = [...Buffer.from(hex, 'hex')];
    const files = { 'a.png': pngOf(2, () => color) };
    async function drawn(contents) {
      const { at } = await show(`${EYE}${DARK_SKY}${SUN_BEHIND}${contents}`, files);
      return at(...MIDDLE);
    }
    const box = (mesh, entity = '') =>
      drawn(
        `<Mesh name="box" primitive="box" ${mesh}/><Entity mesh="box" position="2 0 0" ${entity}/>`,
      );

    const painted = await box(`color="#${hex}"`);
    expect(difference(await box('color="#ffffff"', `tint="#${hex}"`), painted)).toBeLessThan(2);
    expect(difference(await box('color="#ffffff" texture="a.png"'), painted)).toBeLessThan(2);
    const unlit = await drawn('<Entity position="2 0 0"><Billboard image="a.png"/></Entity>');
    expect(difference(unlit, color)).toBeLessThan(4);
  }
});

browserTest('see-through meshes, billboards and glows are drawn back to front', async () => {
  const { show } = await openScene(game);
  const files = {
    'red.png': pngOf(2, () => [255, 0, 0]),
    'green.png': pngOf(2, () => [0, 255, 0]),
  };
  const pane =
    '<Mesh name="pane" primitive="box" size="0.01 1 1" color="#fff" opacity="0.97" roughness="1"/>';
  const things = [
    ['red', (x) => `<Entity position="${x} 0 0"><Billboard image="red.png"/></Entity>`],
    ['green', (x) => `<Entity position="${x} 0 0"><Billboard image="green.png"/></Entity>`],
    ['blue', (x) => `<Entity position="${x} 0 0" mesh="pane" tint="#0000ff"/>`],
    ['red', (x) => `<Entity position="${x} 0 0" mesh="pane" tint="#ff0000"/>`],
  ];
  const glow =
    '<Entity position="9 0 0"><Billboard size="4" brightness="3" additive="true"/></Entity>';

  // Each in turn is the nearest, and a second copy of it is the farthest.
  for (const [first, [hue, place]] of things.entries()) {
    const row = things.map(([, each], at) => each(3 + ((at - first + 4) % 4))).join('');
    const xml = `${EYE}${DARK_SKY}${SUN_BEHIND}${pane}${row}${place(8)}${glow}`;
    const color = (await show(xml, files)).at(...MIDDLE);
    expect(hueOf(color)).toBe(hue);
    expect(color.toSorted((a, b) => a - b)[1]).toBeLessThan(150);
  }
});
