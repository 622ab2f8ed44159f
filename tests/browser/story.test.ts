import { expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';
import { QUICK, report, shipWith, startingAnew, tickOf } from '../support/player';
import { waitFrames, waitTicks } from '../support/player';

const game = useGame();

const MARKUP = '<img src=x onerror=alert(1)>';
const ESCAPED = MARKUP.replace('<', '&lt;');
const PHONE = { viewport: { width: 390, height: 500 }, hasTouch: true };

/** It would change the page's title, if it were ever part of the page. */
const FACE = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
  <script>top.document.title = 'ran'</script><rect width="8" height="8" fill="#0f0"/></svg>`;

const levelWith = (more) =>
  shipWith('<Motor key="Space" force.x="1"/>', {
    more: `<Sky nebula="0" stars="0"/><Dust count="0"/>${more}`,
  });

const variables = async (page) => (await report(page)).variables;
const ready = (page) => page.locator('.menus:not(.guarded) .story').waitFor();

/** The HUD's words are text objects, some levels down in the overlay. */
function hudTexts(page) {
  return page.evaluate(() => {
    const textsIn = (node) => (node.visible ? [node.text ?? [], node.children.map(textsIn)] : []);
    return textsIn(window.driftwing.game.overlay).flat(Infinity);
  });
}

async function tapPad(page, button) {
  for (const value of [1, 0]) {
    const buttons = Array.from({ length: 17 }, (_, at) => ({ value: at === button ? value : 0 }));
    const pad = { axes: [0, 0, 0, 0], buttons, mapping: 'standard' };
    await page.evaluate((it) => (navigator.getGamepads = () => [it]), pad);
    await waitFrames(page, 2);
  }
}
const PAD = { a: 0, down: 13, right: 15 };

const SHOP = levelWith(`
  <Speaker name="Vega ${ESCAPED}" portrait="face.svg"/>
  <Variable name="credits" value="35"/><Variable name="answer" value="none"/>
  <Gauge label="${ESCAPED}" value="credits" max="40"/>
  <On event="start">
    <Until test="speed(player) > 0"/>
    <Menu speaker="Vega ${ESCAPED}" title="${ESCAPED}" text="${ESCAPED} \${credits}">
      <Item text="Fuel ${ESCAPED}" test="credits >= 10" stay="true"><Set name="credits" to="credits - 10"/></Item>
      <Item text="Secret" test="false" hide="true"/>
      <Item text="Leave"/>
    </Menu>
    <Message speaker="Vega ${ESCAPED}" text="Bye ${ESCAPED}" seconds="600"/>
    <Menu title="Well?" pause="false">
      <Item text="Think" stay="true"><Set name="answer" to="'thought'"/></Item>
      <Item text="Go"><Win text="Won ${ESCAPED}"/></Item>
    </Menu>
  </On>`);

browserTest('a shop and a dialogue work by keys, pad and touch, and replay', async () => {
  game.write('levels/face.svg', FACE);
  const page = await game.openXml(SHOP, QUICK, PHONE);

  // Fire is held as the shop opens, and then pressed again at once.
  await page.keyboard.down('Space');
  await page.locator('.guarded .story').waitFor();
  await page.evaluate(() => {
    for (const type of ['keyup', 'keydown'])
      dispatchEvent(new KeyboardEvent(type, { code: 'Space' }));
  });
  const stoppedAt = await tickOf(page);
  await page.keyboard.up('Space');
  await ready(page);
  expect(await page.locator('.story').textContent()).toBe(
    `Vega ${MARKUP}${MARKUP}${MARKUP} 35Fuel ${MARKUP}Leave`,
  );
  expect(await tickOf(page)).toBe(stoppedAt);
  const face = await page
    .locator('.portrait')
    .evaluate((canvas) => [...canvas.getContext('2d').getImageData(9, 9, 1, 1).data]);
  expect(face).toEqual([0, 255, 0, 255]);

  // The pause menu opens over it, and there is no way out but through it.
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Resume' }).click();
  await ready(page);

  const fuel = page.getByRole('button', { name: 'Fuel' });
  await page.keyboard.press('Enter');
  await tapPad(page, PAD.a);
  await fuel.tap();
  expect((await variables(page)).credits).toBe(5);
  expect(await fuel.getAttribute('aria-disabled')).toBe('true');
  const soldOutAt = await tickOf(page);
  await page.keyboard.press('Enter');
  expect(await tickOf(page)).toBe(soldOutAt);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.locator('.prompt').waitFor();
  await waitTicks(page, 40);
  const texts = await hudTexts(page);
  const capitals = [MARKUP, `Vega ${MARKUP}`].map((text) => text.toUpperCase());
  expect(texts).toEqual(expect.arrayContaining([...capitals, '5', `Bye ${MARKUP}`]));
  expect(texts.filter((text) => /^\d+:\d\d/.test(text))).toEqual([]);

  const { width, height, at } = await pixels(page);
  const column = Array.from({ length: height }, (_, y) => at(width / 8, y));
  expect(column.filter(([red, green]) => red === 0 && green === 255)).toHaveLength(48);

  for (const key of ['Space', 'Enter']) await page.keyboard.press(key);
  expect((await variables(page)).answer).toBe('none');
  await page.keyboard.press('Digit1');
  expect((await variables(page)).answer).toBe('thought');
  for (const button of [PAD.down, PAD.down, PAD.right]) await tapPad(page, button);
  expect(await page.locator('.result').textContent()).toContain(`Won ${MARKUP}`);

  await page.locator('.menus:not(.guarded)').getByRole('button', { name: 'Messages' }).click();
  expect(await page.locator('.message-log').textContent()).toBe(`Vega ${MARKUP}Bye ${MARKUP}`);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.title()).not.toBe('ran');

  const replayed = await page.evaluate(`import('/src/page/index.ts').then(({ Playback }) => {
    const { flight } = window.driftwing.game;
    const playback = new Playback(flight.level, flight.recording());
    while (!playback.isDone) playback.step();
    return playback.flight.report().hash;
  })`);
  expect(replayed).toBe((await report(page)).hash);
});

browserTest('a message that a GoTo cuts short is shown in the next level', async () => {
  game.write('levels/onward.xml', levelWith(''));
  const leave = '<Until test="speed(player) > 0"/><Message text="Last words" seconds="600"/>';
  const page = await game.openXml(
    levelWith(`<Mission>${leave}<GoTo file="onward.xml"/></Mission>`),
    QUICK,
    PHONE,
  );
  await startingAnew(page, () => page.keyboard.press('Space'));
  await expect.poll(() => hudTexts(page)).toContain('Last words');
});
