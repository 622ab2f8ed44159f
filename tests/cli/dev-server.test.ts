import { request } from 'node:http';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../../src/features/editor/disk/client';
import { manifestAddress } from '../../src/page/level-addresses';
import { copyProject, makeScratchFolder, startServer } from '../support/project-copy';

const elsewhere = makeScratchFolder();
const project = copyProject();
const level = elsewhere.write('space.xml', '<level name="Mine"><Include file="part.xml"/></level>');
const part = elsewhere.write('part.xml', '<level><Entity name="beacon"/></level>');
const diary = elsewhere.write('diary.txt', 'private words');
let server;

beforeAll(async () => {
  server = await startServer([level], { bin: project.bin, cwd: elsewhere.folder });
});
afterAll(async () => {
  await server.stop();
  project.remove();
  elsewhere.remove();
});

const get = (address) => fetch(server.url + address);

test('it listens on the loopback address, and starts with the opened file', async () => {
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  const { start, levels } = await (await get('levels.json')).json();
  expect(levels.find(({ id }) => id === start)).toMatchObject({ name: 'Mine', path: level });
  expect(levels.find(({ id }) => id === 'space').path).toBe('levels/space.xml');
});

test("it serves the opened level's files, and not their neighbours", async () => {
  const { start } = await (await get('levels.json')).json();
  const { files } = await (await get(manifestAddress(start))).json();
  expect(Object.keys(files)).toEqual([level, part]);
  expect(await (await get(files[part])).text()).toContain('beacon');

  for (const address of [`@fs${diary}`, `@fs${diary}?raw`, 'diary.txt', 'files/diary.txt']) {
    const response = await get(address);
    expect(response.status).toBeGreaterThanOrEqual(400);
    expect(await response.text()).not.toContain('private words');
  }
});

test("the editor can save the opened level's files, from the server's own page alone", async () => {
  const { origin } = new URL(server.url);
  const bytes = Buffer.from('<level><Entity name="buoy"/></level>');
  const files = [{ path: part, bytes, expected: readFileSync(part) }];
  const foreign = connectTo(server.url, { origin: 'http://game.example' });
  await expect(foreign.write({ files })).rejects.toThrow(/own page/);
  expect(elsewhere.read('part.xml')).toContain('beacon');

  expect(await connectTo(server.url, { origin }).write({ files })).toEqual([]);
  expect(readFileSync(part)).toEqual(bytes);
});

test('it refuses a request made under another host name', async () => {
  const status = await new Promise((resolve) => {
    const headers = { host: 'game.example' };
    request(`${server.url}levels.json`, { headers }, (response) =>
      resolve(response.resume().statusCode),
    ).end();
  });
  expect(status).toBe(403);
});

test('it puts a new controller in the schema and the reference', async () => {
  const cruise = readFileSync('src/controllers/cruise.ts', 'utf8');
  project.write('src/controllers/coast.ts', cruise.replace('CruiseController', 'CoastController'));
  for (const file of ['levels/level.xsd', 'docs/level-reference.md']) {
    const read = () => readFileSync(join(project.folder, file), 'utf8').includes('CoastController');
    await expect.poll(read, { timeout: 60_000 }).toBe(true);
  }
});
