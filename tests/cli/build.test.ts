import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { copyProject, driftwing } from '../support/project-copy';
import { buildSite } from '../support/site';

const project = copyProject();
afterAll(project.remove);

/** Words from the code of the inspector, its library, the stats, the physics view and re-fly. */
const TOOL_MARKS = ['Keep in level', 'tp-dfwv', 'Near pairs', 'physics-view', 'Re-fly is on'];

/** From the editor's way in, its viewport and its text pane. */
const EDITOR_MARKS = ['Edit level', 'editor-viewport', 'cm-editor'];

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
}

function toolMarksIn(folder) {
  const site = filesIn(folder)
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
    .join();
  return [...TOOL_MARKS, ...EDITOR_MARKS].filter((mark) => site.includes(mark));
}

test('the site has the code of the tools only with --tools, and never the editor', () => {
  expect(toolMarksIn(buildSite(project))).toEqual([]);
  expect(toolMarksIn(buildSite(project, '--tools'))).toEqual(TOOL_MARKS);
});

test("no file of the site has a name that Jekyll drops, though the author's have", () => {
  project.write('levels/_draft.xml', '<level><Include file="parts/_part.xml"/></level>');
  project.write('levels/parts/_part.xml', '<level/>');
  project.write('src/_map/page.ts', "import './_map.css';\nexport default () => ({});");
  project.write('src/_map/_map.css', '.map { background: url(./_grid.png?no-inline) }');
  project.write('src/_map/_grid.png', 'an image');
  const map = "{ name: 'map', page: () => import('./_map/page') },";
  project.write('src/game.ts', project.read('src/game.ts').replace('features: [', `$&${map}`));

  const names = filesIn(buildSite(project)).map(({ name }) => name);
  expect(names.filter((name) => /draft|_part|map-|grid-/.test(name))).toHaveLength(5);
  expect(names.filter((name) => /^[_.#~]/.test(name))).toEqual(['.nojekyll']);
});

test('a build with no level fails, and leaves the old site', () => {
  project.write('dist/index.html', 'the old site');
  rmSync(join(project.folder, 'levels'), { recursive: true });
  expect(driftwing(['build'], { bin: project.bin, cwd: project.folder })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the game has no level'),
  });
  expect(project.read('dist/index.html')).toBe('the old site');
});

test('a site holds only the levels that can be reached', { timeout: 300_000 }, () => {
  const { bin, folder, read, write, remove } = copyProject();
  onTestFinished(remove);
  const withLevels = (names) =>
    source.replace("start: 'space',", `$& levels: ${JSON.stringify(names)},`);
  const source = read('src/game.ts');
  write('levels/draft.xml', '<level><Unfinished/></level>');
  write('levels/extras/arena.xml', '<level name="Arena"/>');

  write('src/game.ts', withLevels(['dokcing']));
  expect(driftwing(['build'], { bin, cwd: folder }).stderr).toContain('levels has "dokcing"');

  write('src/game.ts', withLevels(['extras/arena', 'docking']));
  expect(driftwing(['build'], { bin, cwd: folder }).status).toBe(0);
  const { menu, levels } = JSON.parse(read('dist/levels.json'));
  const nameOf = (wanted) => levels.find(({ id }) => id === wanted).name;
  expect(menu.map(nameOf)).toEqual(['Arena', 'Docking']);
  expect(
    levels
      .map(({ path }) => path.match(/(\w+)\.xml/)[1])
      .sort()
      .join(' '),
  ).toBe('arena blockade campaign docking lantern mine space');
});
