import { expect, onTestFinished } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import { blocksIn } from '../support/docs';
import { startingAnew } from '../support/player';
import { createGame, driftwing, startServer, succeed } from '../support/project-copy';

const open = useBrowser();

/** A file's name, and then a few lines: those without a plus must stand in the text as they are. */
function patch(text, diff) {
  const lines = diff.trimEnd().split(/\r?\n/).slice(1);
  const without = (mark) =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(1))
      .join('\n');
  expect(text).toContain(without('+'));
  return text.replace(without('+'), without('-'));
}

browserTest(
  'the tutorial gives a game that passes its checks, counts its credits and spends them',
  async () => {
    const game = createGame('star-miner');
    onTestFinished(game.remove);
    for (const { language, path, code } of blocksIn('docs/tutorial.md')) {
      if (path) game.write(path, language === 'diff' ? patch(game.read(path), code) : code);
    }
    expect(succeed(game.npm('test'))).toMatch(/market\.test\.ts/);
    const flown = succeed(driftwing(['check', '--fly', 'levels/mine.xml'], game));
    expect(flown).toContain('market.xml: won');
    for (const script of ['typecheck', 'lint', 'build']) succeed(game.npm('run', script));

    const server = await startServer([], game);
    onTestFinished(server.stop);
    const page = await open(server.url);
    expect(await page.locator('.title nav').textContent()).toBe('New gameSettings');
    await startingAnew(page, () => page.keyboard.press('Enter'));
    await page.keyboard.down('KeyW');
    // The HUD's words are text objects, some levels down in the overlay.
    const shown = await page.waitForFunction(() => {
      const textsIn = (node) => (node.visible ? [node.text ?? [], node.children.map(textsIn)] : []);
      const texts = textsIn(window.driftwing.game.overlay).flat(Infinity);
      return window.driftwing.report().time > 5 && texts;
    });
    expect(await shown.jsonValue()).toEqual(expect.arrayContaining(['CREDITS', '40']));

    await page.locator('.menus:not(.guarded)').getByRole('button', { name: 'Tune' }).click();
    await page.getByText('30 credits, and a top speed of 125 m/s').waitFor();
  },
);
