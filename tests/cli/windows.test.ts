/** What Windows brings about, made to happen on any system. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { copyProject, driftwing, makeScratchFolder } from '../support/project-copy';

function removedLater(scratch) {
  onTestFinished(scratch.remove);
  return scratch;
}

const BAD = '<level><Entty/></level>';
/** There no name can have a `?` in it. */
const isWindows = process.platform === 'win32';

test('check expands wildcards, and takes brackets as they stand', () => {
  const { folder, write } = removedLater(makeScratchFolder('Games (old) [2]'));
  for (const name of ['b.xml', 'a.xml', 'long.xml', 'c.txt', 'parts/d.xml'])
    write(`x (1)/${name}`, BAD);
  const checked = (pattern) =>
    driftwing(['check', pattern], { cwd: folder }).stderr.match(/\w+\.\w+(?=:1:8)/g);

  expect(checked('x (1)/*.xml')).toEqual(['a.xml', 'b.xml', 'long.xml']);
  expect(checked(join(folder, 'x (1)', '?.xml'))).toEqual(['a.xml', 'b.xml']);
  expect(checked('../*/x (1)/parts/*.xml')).toEqual(['d.xml']);
  expect(driftwing(['check', '*.xml'], { cwd: folder })).toMatchObject({
    status: 1,
    stderr: 'driftwing: no file matches *.xml\n',
  });
});

test.skipIf(isWindows)('a file whose name has a wildcard in it is that file alone', () => {
  const { folder, write } = removedLater(makeScratchFolder());
  write('why?.xml', '<level/>');
  write('whys.xml', BAD);
  expect(driftwing(['check', 'why?.xml'], { cwd: folder }).status).toBe(0);
});

test.each(isWindows ? ['#'] : ['#', '?'])('a path with %s in it is refused by name', (mark) => {
  const { folder, write } = removedLater(makeScratchFolder(`C${mark} games`));
  const refusal = { status: 1, stderr: expect.stringContaining(`has a "${mark}" in it`) };
  expect(driftwing(['create', folder])).toMatchObject(refusal);
  expect(existsSync(folder)).toBe(false);

  write('package.json', '{ "type": "module" }');
  cpSync('src/cli', join(folder, 'src/cli'), { recursive: true });
  const bin = join(folder, 'src/cli/bin.js');
  expect(driftwing(['play'], { bin, cwd: folder })).toMatchObject(refusal);
  const beforeScripts = ['src/cli/boot/dependencies.js'];
  expect(spawnSync('node', beforeScripts, { cwd: folder, encoding: 'utf8' })).toMatchObject(
    refusal,
  );
});

test('the tests say why they cannot run under a path with % in it', () => {
  const { folder, write } = removedLater(makeScratchFolder('100% fun'));
  write('package.json', '{ "type": "module" }');
  cpSync('src/cli', join(folder, 'src/cli'), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const config = write('config.js', "import driftwing from './src/cli/vite.js'; driftwing();");

  const load = (env) => driftwing([], { bin: config, cwd: folder, env });
  expect(load({ VITEST: 'true' }).stderr).toContain('has a "%" in it');
  expect(load({}).status).toBe(0);
});

test('a rename that is refused for a moment is tried again', () => {
  const project = removedLater(copyProject());
  const scanner = project.write(
    'scanner.mjs',
    `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    import { promisify } from 'node:util';
    const { rename } = fs;
    const seen = new Set();
    fs.rename = (from, to, done) => {
      if (seen.has(from)) return rename(from, to, done);
      seen.add(from);
      console.error('refused', to);
      done(Object.assign(new Error('operation not permitted'), { code: 'EPERM' }));
    };
    fs.promises.rename = promisify(fs.rename);
    syncBuiltinESMExports();`,
  );
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(scanner)}` };
  const args = ['run', 'levels/space.xml', '--seconds', 0.1, '--record', 'out.json'];
  const { status, stderr } = driftwing(args, { bin: project.bin, cwd: project.folder, env });

  expect(stderr).toMatch(/^refused .*bundles.*\nrefused .*out\.json\n$/);
  expect(status).toBe(0);
  expect(JSON.parse(project.read('out.json')).ticks).toBe(6);
});
