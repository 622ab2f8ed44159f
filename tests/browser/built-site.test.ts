import { afterAll, beforeAll, expect } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import { QUICK, shipWith, SMALL, startingAnew, waitTicks } from '../support/player';
import { copyProject, driftwing } from '../support/project-copy';
import { buildSite, host } from '../support/site';

const open = useBrowser();
const project = copyProject();
let folder;

beforeAll(() => {
  const named = (name, more) => shipWith('', { attributes: `name="${name}"`, more });
  project.write('levels/_first.xml', named('First', '<PhysicsModel name="spare"/>'));
  project.write('levels/parts/_beacon.xml', '<level><Entity name="beacon"/></level>');
  project.write('levels/second.xml', named('Second', '<Include file="parts/_beacon.xml"/>'));
  project.write('levels/model.xml', named('Model', '<Mesh name="m" file="fighter.glb"/>'));
  project.write('src/_map/page.ts', "import './_map.css';\nexport default () => ({});");
  project.write('src/_map/_map.css', '.map { top: 0 }');
  const map =
    "{ name: 'map', page: () => import('./_map/page'), toggle: { code: 'F6', label: 'Map' } },";
  project.write('src/game.ts', project.read('src/game.ts').replace('features: [', `$&${map}`));
  folder = buildSite(project);
});
afterAll(project.remove);

const FAILING = { ...SMALL, allowErrors: /Failed to (load|fetch)|WebAssembly|HTTP status/ };
const flying = (page) => page.waitForFunction(() => window.driftwing, undefined, { polling: 100 });
const levelOf = (page) => page.evaluate(() => window.driftwing.game.flight.level.path);

/** By its event, since the page is too small to show every button. */
const press = (page, name) => page.getByRole('button', { name }).dispatchEvent('click');

/** Makes the page's long waits pass ten times as fast, once `window.isHurried` is set. */
function hurry() {
  const { setTimeout } = window;
  window.setTimeout = (run, delay, ...rest) =>
    setTimeout(run, window.isHurried && delay >= 15_000 ? delay / 10 : delay, ...rest);
}

browserTest('it flies under a sub-path as Node does, and asks for nothing outside it', async () => {
  const site = await host(folder);
  const page = await open('about:blank', { ready: false });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(`${site.url}?at=2&quality=low`);
  await flying(page);

  const inNode = JSON.parse(
    driftwing(['run', 'levels/space.xml', '--seconds', 2, '--json']).stdout,
  );
  expect(await page.evaluate(() => window.driftwing.report().hash)).toBe(inNode.hash);
  expect(requests.filter((url) => /^https?:/.test(url) && !url.startsWith(site.url))).toEqual([]);
  expect(requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
});

browserTest('players get no warnings or tools, and a failed level costs them nothing', async () => {
  const site = await host(folder);
  const page = await open(`${site.url}?level=_first${QUICK}`, { ...FAILING, init: hurry });
  expect(await page.locator('.problems').isVisible()).toBe(false);
  const keys = await page.evaluate(() => window.driftwing.game.keys.map(({ code }) => code));
  expect(keys.filter((code) => /^F[23469]$/.test(code))).toEqual(['F6']);

  // The list of levels needs no server.
  site.fail(/./, 'offline');
  await page.keyboard.press('Escape');
  await press(page, 'Levels');
  await press(page, /^Second/);
  await page.getByText('cannot be reached').waitFor();

  site.fail(/beacon/, 'missing');
  await press(page, 'Try again');
  await page.getByText('A file is missing').waitFor();

  site.fail(/beacon/, 'hang');
  await page.evaluate(() => window.driftwing.game.menus.close());
  await page.evaluate(() => void window.driftwing.game.levels.open('second'));
  await waitTicks(page, 5);
  expect(await page.locator('.menus').isVisible()).toBe(false);

  await page.evaluate(() => (window.isHurried = true));
  await page.evaluate(() => void window.driftwing.game.levels.open('second'));
  await page.getByText('is not answering').waitFor();
  await page.evaluate(() => (window.isHurried = false));
  expect(page.url()).toContain('level=_first');
  expect(await page.locator('.problems').isVisible()).toBe(false);

  site.mend();
  await startingAnew(page, () => press(page, 'Try again'));
  expect(page.url()).toContain('level=second');

  site.fail(/map-.*js$/, 'offline');
  await page.keyboard.press('F6');
  await page.getByText('Part of the game could not be loaded').waitFor();
  await press(page, 'Back');
  await waitTicks(page, 2);

  site.fail(/gltf.*js$/, 'missing');
  await page.evaluate(() => window.driftwing.game.levels.open('model'));
  await page.getByText('Part of the game could not be loaded').waitFor();
  expect(await page.locator('.problems').isVisible()).toBe(false);
  site.mend();
  await Promise.all([page.waitForURL(/level=model/), press(page, 'Try again')]);
  await flying(page);
  expect(await levelOf(page)).toBe('levels/model.xml');
});

browserTest('whatever is lacking at the start, the splash says so and has a way on', async () => {
  const site = await host(folder);
  const page = await open('about:blank', { ...FAILING, ready: false, init: hurry });
  const failures = [
    [/runtime-.*js$/, 'missing', 'The game could not be loaded'],
    [/game-.*js$/, 'offline', 'The game could not be loaded'],
    [/wasm$/, 'missing', 'The game could not be loaded'],
    [/sound-.*js$/, 'offline', 'Part of the game could not be loaded'],
    [/levels\.json$/, 'offline', 'cannot be reached'],
  ];
  for (const [pattern, how, message] of failures) {
    site.fail(pattern, how);
    await page.goto(`${site.url}?level=nowhere${QUICK}`);
    await page.getByRole('button', { name: 'Try again' }).waitFor();
    expect(await page.locator('#splash p').textContent(), `${pattern}`).toContain(message);
  }

  site.fail(/wasm$/, 'hang');
  await page.addInitScript(() => (window.isHurried = !sessionStorage.hasWaited));
  await page.reload({ waitUntil: 'commit' });
  await page.getByText('has not arrived yet').waitFor();
  await page.evaluate(() => (sessionStorage.hasWaited = true));

  site.mend();
  await press(page, 'Try again');
  await page.getByText('There is no level "nowhere".').waitFor();
  await press(page, 'Levels');
  await page.locator('#splash h1').waitFor({ state: 'hidden' });
  await press(page, /^Second/);
  await flying(page);
  expect(await levelOf(page)).toBe('levels/second.xml');
  expect(page.url()).toContain('level=second');
});
