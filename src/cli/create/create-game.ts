/** Copies the template under a new name, without the engine's own tests and benchmarks. */
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'pathe';
import { projectRoot, readPackage } from '../boot/project.js';

/** What the package ships is what a game starts with. */
const COPIED: string[] = readPackage(projectRoot).files;

/** npm leaves `.gitignore` out of a package, so the template keeps it under another name. */
const TEMPLATES = {
  'README.md': 'README.md',
  '.gitignore': 'gitignore',
  '.github/workflows/pages.yml': 'pages.yml',
};

const ENGINE_ONLY_SCRIPTS = ['prebench', 'bench', 'test:shipping'];
const ENGINE_ONLY_PACKAGES = ['fast-check', 'xmllint-wasm'];

export async function createGame(folder: string): Promise<void> {
  await refuseIfUsed(folder);
  const name = packageName(folder);

  for (const path of COPIED.filter((each) => existsSync(join(projectRoot, each)))) {
    await cp(join(projectRoot, path), join(folder, path), { recursive: true });
  }
  for (const [path, template] of Object.entries(TEMPLATES)) {
    const text = await readFile(join(projectRoot, 'src/cli/create/template', template), 'utf8');
    await save(join(folder, path), text.replaceAll('{{name}}', name));
  }

  const page = await readFile(join(folder, 'index.html'), 'utf8');
  const title = basename(folder).replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  await save(
    join(folder, 'index.html'),
    page.replace(/<title>.*<\/title>/, () => `<title>${title}</title>`),
  );
  await saveJson(join(folder, 'package.json'), describePackage(name));
  await copyLockFile(folder, name);
}

async function refuseIfUsed(folder: string): Promise<void> {
  if (existsSync(folder) && (await readdir(folder)).length > 0) {
    throw new Error(`${folder} already has files in it; choose a new or empty folder`);
  }
  const inTemplate = `${relative(projectRoot, folder)}/`;
  if (COPIED.some((path) => inTemplate.startsWith(`${path}/`))) {
    throw new Error(`${folder} is inside a folder that would be copied into it`);
  }
}

/** npm allows only lower-case letters, digits and a few marks. */
function packageName(folder: string): string {
  const unaccented = basename(folder)
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '');
  return (
    unaccented
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'my-game'
  );
}

function describePackage(name: string): object {
  const { type, engines, bin, files, scripts, dependencies, devDependencies } =
    readPackage(projectRoot);
  return {
    name,
    version: '0.1.0',
    private: true,
    type,
    engines,
    bin,
    files,
    scripts: without(scripts, ENGINE_ONLY_SCRIPTS),
    dependencies,
    devDependencies: without(devDependencies, ENGINE_ONLY_PACKAGES),
  };
}

/** An installed copy has no lock file; there the game's first `npm start` writes one. */
async function copyLockFile(folder: string, name: string): Promise<void> {
  const source = join(projectRoot, 'package-lock.json');
  if (!existsSync(source)) return;

  const lock = JSON.parse(await readFile(source, 'utf8'));
  lock.name = lock.packages[''].name = name;
  await saveJson(join(folder, 'package-lock.json'), lock);
}

function without(record: Record<string, string>, keys: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

function saveJson(path: string, value: object): Promise<void> {
  return save(path, `${JSON.stringify(value, null, 2)}\n`);
}

async function save(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}
