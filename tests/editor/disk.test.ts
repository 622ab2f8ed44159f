/** A session, the real file server behind a real socket, and a folder of files. */
import 'fake-indexeddb/auto';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { encode } from 'cborg';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { EditorFiles } from '../../src/cli/site/editor-files';
import { editorRoutes } from '../../src/cli/site/editor-routes';
import { connectTo } from '../../src/features/editor/disk/client';
import { Disk } from '../../src/features/editor/disk/disk';
import { Drafts } from '../../src/features/editor/disk/drafts';
import { setAttributes } from '../../src/features/editor/gestures';
import { Session } from '../../src/features/editor/session';
import { declarations } from '../../src/simulation/game-setup';
import { makeScratchFolder } from '../support/project-copy';
import { find } from './support';

const PATH = 'levels/a.xml';
const levelWith = (scale, tail = '') =>
  `<level>\r\n<Entity name="e" scale="${scale}"/>${tail}</level>`;

let scratch, http, site, server;

beforeEach(async () => {
  scratch = makeScratchFolder();
  scratch.write(`game/${PATH}`, levelWith(1));
  const files = new EditorFiles({
    root: join(scratch.folder, 'game'),
    openedLevel: scratch.write('opened/mine.xml', '<level/>'),
    isServed: () => false,
    follow: () => {},
  });
  const routes = editorRoutes(files);
  http = createServer((question, answer) =>
    routes(question, answer, () => answer.writeHead(404).end()),
  );
  await listen(0);
  site = `http://127.0.0.1:${http.address().port}`;
  server = connectTo(site, { origin: site });
});
afterEach(async () => {
  await stop();
  scratch.remove();
});

const listen = (port) => new Promise((resolve) => http.listen(port, '127.0.0.1', resolve));
const stop = () => new Promise((resolve) => http.close(resolve).closeAllConnections());
const onDisk = (path = PATH) => scratch.read(`game/${path}`);
const bytesOf = (text) => new TextEncoder().encode(text);

async function openPage({ tab = 'one', open = [], api = server, path = PATH } = {}) {
  const read = async (path) => (await api.read({ path })) ?? undefined;
  const session = await Session.open(path, {
    source: { assetsFolder: 'assets', read },
    declarations,
  });
  const drafts = await Drafts.open(scratch.folder, { own: tab, open: async () => open }, path);
  const disk = await Disk.attach(session, api, drafts);
  const scale = (value, name = 'e') =>
    session.change('Scale', (edit) => setAttributes(edit, find(session, name), { scale: value }));
  return { session, disk, scale, file: session.text.main };
}

describe('saving', () => {
  test('keeps the encoding and the mode, and leaves no other file', async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const target = scratch.write(`game/${PATH}`, utf16(levelWith(1)));
    chmodSync(target, 0o640);
    const { mode } = statSync(target);
    const { disk, scale, file } = await openPage();
    scale(2);
    expect(await disk.save()).toBe(true);
    expect(readFileSync(target)).toEqual(utf16(levelWith(2)));
    expect([file.isDirty, statSync(target).mode]).toEqual([false, mode]);
    expect(readdirSync(join(target, '..'))).toEqual(['a.xml']);
    expect(await disk.refresh([PATH])).toBe(false);
  });

  test('an included file that was saved here is no news from the disk', async () => {
    scratch.write(`game/${PATH}`, levelWith(1, '<Include file="b.xml"/>'));
    scratch.write('game/levels/b.xml', '<level><Entity name="f"/></level>');
    const { disk, scale } = await openPage();
    scale(2, 'f');
    await disk.save();
    expect(onDisk('levels/b.xml')).toBe('<level><Entity name="f" scale="2"/></level>');
    expect(await disk.refresh([PATH, 'levels/b.xml'])).toBe(false);
  });

  test('an edit during a save is not lost', async () => {
    const write = (question) => (page.scale(3), server.write(question));
    const page = await openPage({ api: { ...server, write } });
    page.scale(2);
    await page.disk.save();
    expect([onDisk(), page.file.text, page.file.isDirty]).toEqual([
      levelWith(2),
      levelWith(3),
      true,
    ]);
    await page.disk.save();
    expect(onDisk()).toBe(levelWith(3));
  });

  test('an undo during a save is left to save, though the text is as it was read', async () => {
    const write = (question) => {
      page.session.undo();
      seen.push(page.disk.isSaved);
      return server.write(question);
    };
    const seen = [];
    const page = await openPage({ api: { ...server, write } });
    page.scale(2);
    await Promise.all([page.disk.save(), page.disk.save()]);
    expect([seen, onDisk(), page.disk.isSaved]).toEqual([[false, false], levelWith(1), true]);
  });

  test('bytes that are not UTF-8 are not written over with marks', async () => {
    scratch.write(`game/${PATH}`, Buffer.from(levelWith(1, '<!-- é -->'), 'latin1'));
    const { disk, scale } = await openPage();
    scale(2);
    expect([await disk.save(), disk.failure]).toEqual([
      false,
      expect.stringMatching(/UTF-8.*line 2/),
    ]);
  });
});

describe('a file that changes on disk', () => {
  test('is picked up if nothing is unsaved, and the selection stays', async () => {
    const { session, disk, file } = await openPage();
    session.select([find(session, 'e')]);
    const text = levelWith(5).replace('<level>', '<level name="x"><Entity/>');
    scratch.write(`game/${PATH}`, text);
    expect(await disk.refresh([PATH])).toBe(true);
    expect([file.text, file.isDirty, session.selection[0].name]).toEqual([text, false, 'e']);
  });

  test('is not overwritten, even unheard of, and no other file is written either', async () => {
    scratch.write(`game/${PATH}`, levelWith(1, '<Include file="b.xml"/>'));
    scratch.write('game/levels/b.xml', '<level><Entity name="f"/></level>');
    const { disk, scale } = await openPage();
    scale(2);
    scale(2, 'f');
    scratch.write('game/levels/b.xml', '<level/>');
    expect(await disk.save()).toBe(false);
    expect([...disk.conflicts.keys()].map(({ path }) => path)).toEqual(['levels/b.xml']);
    expect([onDisk(), onDisk('levels/b.xml')]).toEqual([
      expect.stringContaining('"1"'),
      '<level/>',
    ]);
  });

  test('is overwritten once the author says so, but only the version that was asked about', async () => {
    const { disk, scale, file } = await openPage();
    scale(2);
    scratch.write(`game/${PATH}`, levelWith(5));
    await disk.refresh([PATH]);
    scratch.write(`game/${PATH}`, levelWith(6));
    expect([await disk.keepMine(file), onDisk()]).toEqual([false, levelWith(6)]);
    expect([await disk.keepMine(file), onDisk()]).toEqual([true, levelWith(2)]);
    expect(disk.conflicts.size).toBe(0);
  });

  test('can be taken in place of the edits, which undo brings back', async () => {
    const { session, disk, scale, file } = await openPage();
    scale(2);
    scratch.write(`game/${PATH}`, levelWith(5));
    await disk.refresh([PATH]);
    await disk.takeTheirs(file);
    expect([file.text, file.isDirty]).toEqual([levelWith(5), false]);
    session.undo();
    expect([file.text, file.isDirty]).toEqual([levelWith(2), true]);
  });

  test('can be written again if it was deleted', async () => {
    const { disk, file } = await openPage();
    rmSync(join(scratch.folder, 'game', PATH));
    await disk.refresh([PATH]);
    expect([await disk.keepMine(file), onDisk()]).toEqual([true, levelWith(1)]);
  });

  test('can be left deleted, until the next save', async () => {
    const { disk, scale, file } = await openPage();
    scale(2);
    rmSync(join(scratch.folder, 'game', PATH));
    await disk.refresh([PATH]);
    await disk.takeTheirs(file);
    await disk.refresh([PATH]);
    expect([disk.question, file.text]).toEqual([undefined, levelWith(2)]);
    expect([await disk.save(), disk.question?.theirs]).toEqual([false, null]);
  });

  test('is not asked about once it is deleted and no longer included', async () => {
    scratch.write(`game/${PATH}`, levelWith(1, '<Include file="b.xml"/>'));
    const part = scratch.write('game/levels/b.xml', '<level/>');
    const { session, disk } = await openPage();
    rmSync(part);
    await disk.refresh(['levels/b.xml']);
    expect(disk.question).toMatchObject({ file: { path: 'levels/b.xml' }, theirs: null });
    scratch.write(`game/${PATH}`, levelWith(1));
    await disk.refresh([PATH]);
    await session.settled();
    expect(disk.question).toBeUndefined();
  });
});

describe('unsaved edits', () => {
  test('outlast a stopped server and the page, until they are saved', async () => {
    const first = await openPage();
    first.scale(2);
    await stop();
    expect([await first.disk.save(), first.disk.failure]).toEqual([
      false,
      expect.stringMatching(/cannot be reached/),
    ]);
    await listen(new URL(site).port);

    const second = await openPage();
    expect([second.file.text, second.file.isDirty]).toEqual([levelWith(2), true]);
    await second.disk.save();
    scratch.write(`game/${PATH}`, levelWith(7));
    expect((await openPage()).file.text).toBe(levelWith(7));
  });

  test('are a conflict if the file changed while the page was closed', async () => {
    (await openPage()).scale(2);
    scratch.write(`game/${PATH}`, levelWith(5));
    const { disk, file } = await openPage();
    expect([file.text, disk.conflicts.has(file)]).toEqual([levelWith(2), true]);
    expect([await disk.save(), onDisk()]).toEqual([false, levelWith(5)]);
  });

  test('stay with their tab while it is open, and then go to the next', async () => {
    (await openPage({ tab: 'one' })).scale(2);
    expect((await openPage({ tab: 'two', open: ['one'] })).file.text).toBe(levelWith(1));
    expect((await openPage({ tab: 'three' })).file.text).toBe(levelWith(2));
  });
});

describe('the server', () => {
  const writeOver = (path, old) =>
    server.write({
      files: [{ path, bytes: bytesOf('<level name="new"/>'), expected: old && bytesOf(old) }],
    });

  function post(headers, { method = 'POST', body } = {}) {
    const files = [{ path: PATH, bytes: bytesOf('<level/>'), expected: bytesOf(levelWith(1)) }];
    return new Promise((resolve, reject) => {
      request(`${site}/editor/write`, { method, headers }, (answer) =>
        resolve(answer.resume().statusCode),
      )
        .on('error', reject)
        .end(body ?? encode({ files }));
    });
  }

  test('answers only its own page', async () => {
    const renamed = `game.example:${new URL(site).port}`;
    for (const headers of [
      {},
      { origin: 'null' },
      { origin: 'http://game.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: `http://${renamed}`, host: renamed },
    ]) {
      expect(await post(headers)).toBe(403);
    }
    expect(await post({ origin: site }, { method: 'PUT' })).toBe(403);
    expect(onDisk()).toBe(levelWith(1));
    expect([await post({ origin: site }), onDisk()]).toEqual([200, '<level/>']);
  });

  test('refuses what is too large, or no request of the editor', async () => {
    expect(await post({ origin: site, 'content-length': 2 ** 30 })).toBe(413);
    expect(await post({ origin: site }, { body: 'words' })).toBe(400);
    const files = [{ path: PATH, bytes: new Uint8Array(17 << 20), expected: null }];
    await expect(server.write({ files })).rejects.toThrow(/limit of 16 MB/);
  });

  test.each([
    ['levels/../../other/x.xml', 'other/x.xml', '<level/>', /outside/],
    ['levels/parts/../a.xml', `game/${PATH}`, '<level/>', /outside/],
    ['levels\\..\\..\\other\\x.xml', 'other/x.xml', '<level/>', /outside/],
    ['ROOT/other/x.xml', 'other/x.xml', '<level/>', /outside/],
    ['ROOT/game-2/levels/x.xml', 'game-2/levels/x.xml', '<level/>', /outside/],
    ['node_modules/a/x.xml', 'game/node_modules/a/x.xml', '<level/>', /outside/],
    ['.git/x.xml', 'game/.git/x.xml', '<level/>', /outside/],
    ['src/game.ts', 'game/src/game.ts', '<level/>', /not a level/],
    ['levels/level.xsd', 'game/levels/level.xsd', '<schema/>', /not a level/],
    ['pom.xml', 'game/pom.xml', '<project/>', /not a level/],
    ['ROOT/opened/pom.xml', 'opened/pom.xml', '<project/>', /not a level/],
  ])('does not write %s', async (path, file, old, message) => {
    scratch.write(file, old);
    await expect(writeOver(path.replace('ROOT', scratch.folder), old)).rejects.toThrow(message);
    expect(scratch.read(file)).toBe(old);
  });

  test('does not write or read through a link', async () => {
    scratch.write('other/x.xml', '<level/>');
    symlinkSync(
      join(scratch.folder, 'other'),
      join(scratch.folder, 'game/levels/linked'),
      'junction',
    );
    symlinkSync(join(scratch.folder, 'other'), join(scratch.folder, 'game/assets'), 'junction');
    await expect(writeOver('levels/linked/x.xml', '<level/>')).rejects.toThrow(/link/);
    await expect(writeOver('levels/linked/new.xml', null)).rejects.toThrow(/link/);
    await expect(server.read({ path: 'levels/linked/x.xml' })).rejects.toThrow(/link/);
    await expect(server.addModel({ name: 'a.glb', bytes: bytesOf('glTF') })).rejects.toThrow(
      /link/,
    );
    expect(readdirSync(join(scratch.folder, 'other'))).toEqual(['x.xml']);
  });

  test('reads only what a level could be made of', async () => {
    scratch.write('opened/diary.txt', 'private words');
    await expect(server.read({ path: join(scratch.folder, 'opened/diary.txt') })).rejects.toThrow(
      /kind of file/,
    );
  });

  test('writes the opened level, and a level beside it', async () => {
    for (const name of ['opened/mine.xml', 'opened/Mutisoé (copy 2)/绷.XML']) {
      expect(await writeOver(scratch.write(name, '<level/>'), '<level/>')).toEqual([]);
      expect(scratch.read(name)).toBe('<level name="new"/>');
    }
  });

  test('writes a part beside the opened level that has since been broken or deleted', async () => {
    const path = scratch.write('opened/part.xml', '<level/>');
    await server.read({ path });
    scratch.write('opened/part.xml', '<levl/>');
    expect(await writeOver(path, '<levl/>')).toEqual([]);
    rmSync(path);
    expect(await writeOver(path, null)).toEqual([]);
    expect(scratch.read('opened/part.xml')).toBe('<level name="new"/>');
  });

  test('gives a model a name that is free, and never replaces one', async () => {
    const add = (name, text) => server.addModel({ name, bytes: bytesOf(text) });
    const names = [await add('My Ship.GLB', 'glTF 1'), await add('My Ship.glb', 'glTF 2')];
    expect([...names, await add('My Ship.glb', 'glTF 1')]).toEqual([
      'My-Ship.glb',
      'My-Ship-2.glb',
      'My-Ship.glb',
    ]);
    expect(onDisk('assets/My-Ship.glb')).toBe('glTF 1');

    mkdirSync(join(scratch.folder, 'game/assets/folder.glb'));
    await expect(add('folder.glb', 'glTF')).rejects.toThrow(/not a file/);
    await expect(add('../a.glb', 'glTF')).rejects.toThrow(/not the name/);
    await expect(add('a.html', 'glTF')).rejects.toThrow(/not the name/);
    await expect(add('a.glb', '<html>')).rejects.toThrow(/not a binary glTF/);
  });
});

test('two levels that include one file each keep their own unsaved edits to it', async () => {
  const paths = ['levels/a.xml', 'levels/b.xml'];
  scratch.write('game/levels/part.xml', levelWith(1));
  for (const [index, path] of paths.entries()) {
    scratch.write(`game/${path}`, '<level><Include file="part.xml"/></level>');
    (await openPage({ path })).scale(index + 2);
  }

  for (const [index, path] of paths.entries()) {
    const { session } = await openPage({ path });
    expect(session.dirtyFiles.map(({ text }) => text)).toEqual([levelWith(index + 2)]);
  }
});
