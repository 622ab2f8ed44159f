/** The software GPU, with stand-ins for what real ones lack or refuse. */
import { expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';
import { waitFrames } from '../support/player';
import { BALL, DARK_SKY, EYE, MIDDLE, openScene, pngOf, sum, SUN_BEHIND } from './scene-support';

const game = useGame();
const viewport = { width: 320, height: 180 };
const RED_BALL = `${EYE}${DARK_SKY}${SUN_BEHIND}${BALL}<Entity mesh="ball" position="5 0 0" tint="#ff0000"/>`;
const LEVEL = `<level>${RED_BALL}</level>`;

/** Spoils every shader that has the word in it, as a driver's fault would. */
const refuse = (word) => `{
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, source.includes('${word}') ? source + '\\nunheard_of x;' : source);
  };
}`;
const allowErrors = /unheard_of|Could not initialize shader/;

async function expectRedBall(page) {
  await page.addStyleTag({ content: '#interface { display: none }' });
  await waitFrames(page, 2);
  const [red, green] = (await pixels(page)).at(MIDDLE[0] + 9, MIDDLE[1] + 9);
  expect(red - green).toBeGreaterThan(100);
}

browserTest(
  'the game goes on without a refused shader, and waits while the context is lost',
  async () => {
    const page = await game.openXml(LEVEL, '', { viewport, init: refuse('DIAMONDS'), allowErrors });
    await page.getByText(/graphics driver refused a shader/).waitFor();
    await page.getByText(/unheard_of/).waitFor();

    await page.evaluate(() => {
      // Otherwise pixi.js asks for the context back at once.
      const { extensions } = window.driftwing.game.scene.renderer.context;
      window.loser = extensions.loseContext;
      extensions.loseContext = null;
      window.loser.loseContext();
    });
    const notice = page.getByText(/has taken the graphics away/);
    await notice.waitFor();
    const tick = await page.evaluate('driftwing.report().tick');
    await waitFrames(page, 10);
    expect(await page.evaluate('driftwing.report().tick')).toBe(tick);

    await page.evaluate('loser.restoreContext()');
    await notice.waitFor({ state: 'detached' });
    await page.waitForFunction(`driftwing.report().tick > ${tick}`);
    await expectRedBall(page);
  },
);

function withoutFloatTargets() {
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.startsWith('EXT_color_buffer') ? null : getExtension.call(this, name);
  };
}

for (const [fault, init, message] of [
  ['its last shader is refused', refuse('CROSSTALK'), /cannot be drawn.*refused a shader/],
  ['it cannot draw to floats', withoutFloatTargets, /16-bit colour/],
]) {
  browserTest(`a GPU that can draw nothing says why, if ${fault}`, async () => {
    const page = await game.openXml(LEVEL, '', { viewport, init, allowErrors, ready: false });
    await page.getByText(message).waitFor();
    expect(await page.getByText(message).isVisible()).toBe(true);
  });
}

/** Refuses to multisample floats, and has room for textures of 64 texels only. */
function modestGpu() {
  const gl = WebGL2RenderingContext.prototype;
  const { renderbufferStorageMultisample: store, getParameter, texImage2D } = gl;
  window.refusals = 0;
  gl.renderbufferStorageMultisample = function (target, samples, format, ...size) {
    if (format === gl.RGBA16F) window.refusals++;
    else store.call(this, target, samples, format, ...size);
  };
  gl.getParameter = function (name) {
    return name === gl.MAX_TEXTURE_SIZE ? 64 : getParameter.call(this, name);
  };
  gl.texImage2D = function (...args) {
    if (!(args.at(-1)?.width > 64)) texImage2D.apply(this, args);
  };
}

browserTest(
  'a scene is drawn with no multisampling, and with an image over the limit',
  async () => {
    const { page, run, show } = await openScene(game, { init: modestGpu });
    await run('scene.quality.pin("medium")');
    const sign = '<Entity position="5 0 3"><Billboard image="large.png"/></Entity>';
    const { at } = await show(RED_BALL + sign, { 'large.png': pngOf(100, () => [0, 255, 0]) });
    expect(await page.evaluate('refusals')).toBe(1);
    expect(at(...MIDDLE)[0]).toBeGreaterThan(150);
    expect(at(MIDDLE[0] + 54, MIDDLE[1])[1]).toBeGreaterThan(150);
  },
);

browserTest('NaN and infinity do not spread over the screen, and any glow is white', async () => {
  const { run, draw, show } = await openScene(game);
  const lamp = '<Mesh name="lamp" primitive="box" glow="#fff" glowStrength="1e9"/>';
  const glaring = await show(`${RED_BALL}${lamp}<Entity mesh="lamp" position="9 0 -9"/>`);
  expect(sum(glaring.at(70, 90))).toBeGreaterThan(750);

  await show(RED_BALL);
  for (const bits of ['0x7fc00000u', '0x7f800000u']) {
    // The time is 0, but the compiler cannot know it.
    await run(`addSpot('vec4(vec3(uintBitsToFloat(${bits} + uint(u_Time))), 1.0)')`);
    const { at } = await draw();
    expect(at(MIDDLE[0] - 9, MIDDLE[1])[0]).toBeGreaterThan(150);
    expect(sum(at(300, 90))).toBeLessThan(30);
  }
});

function countLinks() {
  const { linkProgram } = WebGL2RenderingContext.prototype;
  window.links = 0;
  WebGL2RenderingContext.prototype.linkProgram = function (program) {
    window.links++;
    linkProgram.call(this, program);
  };
}

browserTest('a phone starts at medium, and no program links during the dogfight', async () => {
  const phone = { viewport, isMobile: true, hasTouch: true, init: countLinks };
  const page = await game.open('?level=dogfight&at=0', phone);
  expect(await page.evaluate('driftwing.game.scene.quality.name')).toBe('medium');
  const whileLoading = await page.evaluate('links');

  const seen = await page.evaluate(async () => {
    const { game: page } = window.driftwing;
    const types = new Set();
    page.scene.quality.pin('low');
    for (let tick = 0; tick < 3600 && !types.has('explosion'); tick++) {
      const events = page.flight.tick({ controls: { Space: 255 } });
      page.scene.afterTick(events);
      const known = types.size;
      for (const { type } of events) types.add(type.name);
      if (types.size === known && tick % 300 > 0) continue;
      page.redraw();
      await new Promise(requestAnimationFrame);
    }
    return [...types];
  });
  expect(seen).toContain('explosion');
  expect(whileLoading).toBeGreaterThan(10);
  expect(await page.evaluate('links')).toBe(whileLoading);
});
