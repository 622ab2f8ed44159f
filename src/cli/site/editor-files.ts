/** The files that the editor may read and write, and the writing of them. */
import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { access, lstat, mkdir, readFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve } from 'pathe';
import { glob } from 'tinyglobby';
import { MAX_MODEL_MEGABYTES } from '../../features/editor/disk/protocol';
import type { EditorApi, FileWrite, ProjectListing } from '../../features/editor/disk/protocol';
import { MAX_XML_MEGABYTES } from '../../level/limits';
import { marksIn } from '../../level/xml/markup';
import { SourceText } from '../../level/xml/source-text';
import { sourceIn } from '../disk-source';
import { systemCause, writeWhole } from '../outputs';

export interface Project {
  readonly root: string;
  /** The file that `play` was given, if any. */
  readonly openedLevel?: string;
  /** True for an absolute path that a level has been served from, wherever that is. */
  isServed(path: string): boolean;
  /** Is told of each path that is read, so that the page can hear when it changes. */
  follow(path: string): void;
}

const MEGABYTE = 1024 * 1024;
const XML = /\.xml$/i;
const LEVEL_PART = /\.(?:xml|glb|gltf|bin|png|jpe?g|webp|ogg|mp3|wav|m4a|flac|opus)$/i;

export class EditorFiles implements EditorApi {
  /** Two pages may save at once, and each must see what the other wrote. */
  private queue: Promise<unknown> = Promise.resolve();
  /** Files that were levels when they were read, and so still count once broken or deleted. */
  private readonly levels = new Set<string>();

  constructor(private readonly project: Project) {}

  async describe(): Promise<ProjectListing> {
    const { root } = this.project;
    const list = (pattern: string, folder = '.'): Promise<string[]> =>
      glob(pattern, { cwd: join(root, folder), followSymbolicLinks: false });
    return {
      id: createHash('sha256').update(root).digest('hex').slice(0, 12),
      assets: (await list('**', 'assets')).filter((name) => LEVEL_PART.test(name)).sort(),
      levels: (await list('levels/**/*.xml')).sort(),
    };
  }

  async read({ path }: { path: string }): Promise<Uint8Array | null> {
    const { project } = this;
    const target = resolve(project.root, path);
    if (!project.isServed(target)) {
      if (!LEVEL_PART.test(path)) throw new Error('save the level to use this kind of file');
      await this.confine(path);
    }
    project.follow(path);
    const bytes = await sourceIn(project.root).read(path);
    if (bytes && XML.test(path) && isLevel(bytes)) this.levels.add(target);
    return bytes ?? null;
  }

  write({ files }: { files: FileWrite[] }): Promise<string[]> {
    return this.inTurn(async () => {
      const checked = await Promise.all(files.map((file) => this.checkWrite(file)));
      const changed = checked.filter(({ isChanged }) => isChanged).map(({ path }) => path);
      if (changed.length > 0) return changed;
      for (const { path, bytes } of files) await this.put(path, bytes);
      return [];
    });
  }

  addModel({ name, bytes }: { name: string; bytes: Uint8Array }): Promise<string> {
    return this.inTurn(async () => {
      if (name !== basename(name) || !/\.glb$/i.test(name)) {
        throw new Error(`"${name}" is not the name of a .glb file`);
      }
      if (Buffer.from(bytes.subarray(0, 4)).toString() !== 'glTF') {
        throw new Error(`${name} is not a binary glTF model`);
      }
      checkSize(name, bytes, MAX_MODEL_MEGABYTES);

      const stem = safeStem(name.slice(0, -'.glb'.length));
      for (let count = 1; ; count++) {
        const free = `${stem}${count > 1 ? `-${count}` : ''}.glb`;
        const old = await contentsOf(await this.confine(`assets/${free}`));
        if (!old) await this.put(`assets/${free}`, bytes);
        if (!old || old.equals(bytes)) return free;
      }
    });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async checkWrite(write: FileWrite): Promise<{ path: string; isChanged: boolean }> {
    const { root, openedLevel } = this.project;
    const { path, bytes, expected } = write;
    const target = await this.confine(path);
    const isOpened = openedLevel !== undefined && target === normalize(openedLevel);
    if (!isOpened && !XML.test(path)) throw new Error(`${path} is not a level file`);
    checkSize(path, bytes, MAX_XML_MEGABYTES);

    const old = await contentsOf(target);
    const isKnown = isOpened || target.startsWith(join(root, 'levels/')) || this.levels.has(target);
    if (!isKnown && !(old && isLevel(old))) throw new Error(`${path} is not a level file`);
    if (old) await access(target, constants.W_OK).catch(denyWriting(path));

    // An earlier try may have been written, though its answer was lost.
    const isAsExpected = old ? old.equals(bytes) || (expected && old.equals(expected)) : !expected;
    return { path, isChanged: !isAsExpected };
  }

  private async put(path: string, bytes: Uint8Array): Promise<void> {
    const target = resolve(this.project.root, path);
    await mkdir(dirname(target), { recursive: true })
      .then(() => writeWhole(target, bytes))
      .catch(denyWriting(path));
  }

  /** Gives the absolute path, if that leads straight to a place in the project or by the opened level. */
  private async confine(path: string): Promise<string> {
    const { root, openedLevel } = this.project;
    const target = resolve(root, path);
    const folder = [root, ...(openedLevel ? [dirname(openedLevel)] : [])].find((each) => {
      const inside = relative(each, target);
      return !isAbsolute(inside) && !/(?:^|\/)(?:\.|node_modules\/)/i.test(inside);
    });
    if (!folder || path.split(/[/\\]/).includes('..')) {
      throw new Error(`${path} is outside the project and the opened level's folder`);
    }

    for (let step = target; relative(folder, step) !== ''; step = dirname(step)) {
      const stats = await lstat(step).catch(() => undefined);
      if (stats?.isSymbolicLink()) throw new Error(`${path} leads through a link`);
      if (step === target && stats && !stats.isFile()) throw new Error(`${path} is not a file`);
    }
    return target;
  }
}

function contentsOf(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
}

/** It may have errors, as long as it starts as a level does. */
function isLevel(bytes: Uint8Array): boolean {
  const { text } = new SourceText('', bytes);
  for (const { kind, start } of marksIn(text)) {
    if (kind === 'open') return /^<level[\s/>]/i.test(text.slice(start));
  }
  return false;
}

/** One that every system and web host takes. */
function safeStem(stem: string): string {
  const plain = stem.replace(/[^\p{L}\d_-]+/gu, '-').replace(/^[_-]+|-+$/g, '');
  const isReserved = /^(?:con|prn|aux|nul|com\d|lpt\d|)$/i.test(plain);
  return isReserved ? `model${plain && `-${plain}`}` : plain.slice(0, 60);
}

function checkSize(name: string, bytes: Uint8Array, megabytes: number): void {
  if (bytes.length <= megabytes * MEGABYTE) return;
  throw new Error(`${name} is over the limit of ${megabytes} MB`);
}

function denyWriting(path: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`cannot write ${path}: ${systemCause(error)}`);
  };
}
