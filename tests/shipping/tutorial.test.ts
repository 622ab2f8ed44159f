import { expect, onTestFinished } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import { blocksIn } from '../support/docs';
import { createGame, startServer, succeed } from '../support/project-copy';

const open = useBrowser();

/** A diff of a few lines: those without a plus must stand in the text as they are. */
function patch(text, diff) {
  const lines = diff.trimEnd().split(/\r?\n/);
  const without = (mark) =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(1))
      .join('\n');
  expect(text).toContain(without('+'));
  return text.replace(without('+'), without('-'));
}

browserTest(
  'the tutorial gives a game that passes its checks, and counts its credits',
  async () => {
    const game = createGame('star-miner');
    onTestFinished(game.remove);
    for (const { language, path, code } of blocksIn('docs/tutorial.md')) {
      if (path) game.write(path, code);
      if (language === 'diff') game.write('src/game.ts', patch(game.read('src/game.ts'), code));
    }
    expect(succeed(game.npm('test'))).toContain('mine.test.ts');
    for (const script of ['typecheck', 'lint', 'build']) succeed(game.npm('run', script));

    const server = await startServer([], game);
    onTestFinished(server.stop);
    const page = await open(server.url);
    await page.keyboard.down('KeyW');
    // The HUD's words are text objects, some levels down in the overlay.
    const shown = await page.waitForFunction(() => {
      const textsIn = (node) => (node.visible ? [node.text ?? [], node.children.map(textsIn)] : []);
      const texts = textsIn(window.driftwing.game.overlay).flat(Infinity);
      return window.driftwing.report().time > 5 && texts;
    });
    expect(await shown.jsonValue()).toEqual(expect.arrayContaining(['CREDITS', '40']));
  },
);
