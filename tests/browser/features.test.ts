/** A user's features, written against the public imports alone. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';
import { QUICK, shipWith, waitFrames } from '../support/player';

const game = useGame();

const VIEWPORT = { width: 320, height: 180 };
const LEVEL = shipWith('<Motor key="W" force="1 0 0"/>', {
  more: `<Sky nebula="0" stars="0"/><Sun intensity="0"/><Dust count="0"/>
    <Camera mode="cockpit" fov="90"/>`,
});

/** Where each thing shows. With this camera, 9 m ahead there are 10 pixels to the metre. */
const SPOTS = {
  beaconLayer: [110, 60],
  beaconHud: [10, 10],
  scannerLayer: [210, 60],
  scannerHud: [40, 10],
  dropIn: [70, 10],
};

const hudPart = (x, color) =>
  `{ draw: ({ pen }) => pen.box({ x: ${x}, y: 0, width: 20, height: 20 }, { color: ${color} }) }`;

const FILES = {
  'src/beacon/index.ts': `import { defineFeature } from 'driftwing';
    export const beacon = defineFeature({ name: 'beacon', page: () => import('./page') });`,

  'src/beacon/page.ts': `
    import { backChoice, GlowBatch, menuScreen, playSound, synthesize } from 'driftwing/page';

    export default function beacon(game) {
      const chime = synthesize({ drive: 1, oscillators: [{ wave: 'sine', level: 1, decay: 0.497 }] });
      let isGreen = false;
      let pings = 0;

      function layer(stage) {
        const glows = new GlowBatch(stage);
        return {
          update() {
            const color = isGreen ? [0, 1, 0] : [1, 0, 0];
            glows.clear();
            glows.add({ center: [9, 3, -5], radius: 1, color, brightness: 1 });
          },
        };
      }
      async function ping() {
        playSound(game, await chime);
        game.notify(\`Ping \${++pings}\`);
      }
      function openLog() {
        const choices = [backChoice(game)];
        game.menus.open(menuScreen({ caption: 'Log', title: \`Pings: \${pings}\`, choices }));
      }

      return {
        layers: [layer],
        hud: [() => (${hudPart(0, 'isGreen ? 0x00ff00 : 0xff0000')})],
        keys: [{ code: 'KeyB', label: 'Ping', press: ping }],
        choices: [{ label: 'Beacon log', choose: openLog }],
        settings: [
          { label: 'Lamp', value: () => (isGreen ? 'green' : 'red'), change: () => (isGreen = !isGreen) },
        ],
      };
    }`,

  'src/scanner/index.ts': `import { defineFeature } from 'driftwing';
    export const scanner = defineFeature({
      name: 'scanner',
      page: () => import('./page'),
      toggle: { code: 'KeyN', label: 'Scanner' },
    });`,

  'src/scanner/page.ts': `import { POINT, Rows } from 'driftwing/page';

    function layer(stage) {
      const dots = new Rows({ a_Center: 3 });
      dots.push(9, 3, 5);
      const blue = 'void main() { o_Color = vec4(0.0, 0.0, 1.0, 1.0); }';
      stage.add({
        shape: POINT,
        instances: dots,
        depth: 'ignore',
        uniforms: { u_Paint: stage.bake('blue', { kind: 'tile', size: 4, fragment: blue }) },
        vertex: 'in vec3 a_Center; void main() { gl_Position = toClip(a_Center); gl_PointSize = 9.0; }',
        fragment: 'uniform sampler2D u_Paint; void main() { o_Color = texture(u_Paint, gl_PointCoord); }',
      });
      return { update() {} };
    }

    export default () => ({ layers: [layer], hud: [() => (${hudPart(30, '0x0000ff')})] });`,

  'src/ui/hud/fuel/part.ts': `export default () => (${hudPart(60, '0x00ff00')});`,
};

beforeAll(() => {
  if (!game.project()) return;
  for (const [path, text] of Object.entries(FILES)) game.write(path, text);
  const list = readFileSync(join(game.project().folder, 'src/game.ts'), 'utf8');
  const imports = "import { beacon } from './beacon';\nimport { scanner } from './scanner';\n";
  game.write('src/game.ts', imports + list.replace('features: [', 'features: [beacon, scanner,'));
});

/** The strong colour at each spot that has one. */
async function shown(page) {
  await page.waitForFunction(() => !window.driftwing.game.isBusy);
  await waitFrames(page, 2);
  const { at } = await pixels(page);
  const entries = Object.entries(SPOTS).flatMap(([name, spot]) => {
    const strong = ['red', 'green', 'blue'].filter((_, channel) => at(...spot)[channel] > 140);
    return strong.length > 0 ? [[name, strong.join()]] : [];
  });
  return Object.fromEntries(entries);
}

async function open(options = {}) {
  const page = await game.openXml(LEVEL, QUICK, { viewport: VIEWPORT, ...options });
  await page.addStyleTag({ content: '.hints, .toast { opacity: 0 !important }' });
  return page;
}

function noteSounds() {
  const { start } = AudioBufferSourceNode.prototype;
  window.soundsPlayed = [];
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.context instanceof AudioContext) window.soundsPlayed.push(this.buffer.duration);
    start.call(this, when);
  };
}

browserTest(
  'a feature adds a HUD part, a layer, a key, a sound, a menu and a setting',
  async () => {
    const page = await open({ init: noteSounds });
    const choose = (name) => page.getByRole('button', { name }).click();
    expect(await shown(page)).toEqual({ beaconLayer: 'red', beaconHud: 'red', dropIn: 'green' });

    await page.keyboard.press('KeyB');
    await page.getByText('Ping 1').waitFor({ state: 'attached' });
    expect(await page.evaluate('soundsPlayed')).toContainEqual(expect.closeTo(0.5));

    await page.keyboard.press('Escape');
    await choose('Beacon log');
    expect(await page.locator('.menus h1').textContent()).toBe('Pings: 1');
    await choose('Back');
    await page.getByRole('button', { name: 'Lamp' }).press('Enter');
    expect(await page.getByRole('button', { name: 'Lamp' }).textContent()).toContain('green');
    await choose('Resume');
    expect(await shown(page)).toEqual({
      beaconLayer: 'green',
      beaconHud: 'green',
      dropIn: 'green',
    });
  },
);

browserTest(
  "a toggle downloads its feature, and switches that one's layer and HUD part",
  async () => {
    const page = await open({ init: () => performance.setResourceTimingBufferSize(10_000) });
    const isDownloaded = () =>
      page.evaluate(() =>
        performance.getEntries().some(({ name }) => name.includes('/scanner/page')),
      );
    const off = await shown(page);
    expect(Object.keys(off)).toEqual(['beaconLayer', 'beaconHud', 'dropIn']);
    expect(await isDownloaded()).toBe(false);

    for (const isOn of [true, false, true]) {
      const count = await page.evaluate('driftwing.game.features.size');
      await page.keyboard.press('KeyN');
      await page.waitForFunction(`driftwing.game.features.size !== ${count}`);
      expect(await shown(page)).toEqual(
        isOn ? { ...off, scannerLayer: 'blue', scannerHud: 'blue' } : off,
      );
    }
    expect(await isDownloaded()).toBe(true);
  },
);
