/** Files that a command writes. Each is written whole or not at all, and only over its own kind. */
import { randomUUID } from 'node:crypto';
import { accessSync, constants, fstatSync, lstatSync, readlinkSync } from 'node:fs';
import { realpathSync, statSync, type BigIntStats } from 'node:fs';
import { chmod, open, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { rename } from './boot/rename.js';
import { UsageError } from './command';

export interface Output {
  /** The option that names it, without its dashes. */
  readonly option: string;
  readonly path: string;
  /** For messages, such as "a recording". */
  readonly kind: string;
  /** Whether a file that starts so is of this kind. */
  recognizes(start: string): boolean;
}

/** Tries the files that are written at the end, so that no long flight is lost. */
export async function checkOutputs(
  outputs: readonly Output[],
  levelFiles: Iterable<string>,
): Promise<void> {
  const taken = new Map([...levelFiles].map((path) => [identityOf(path), 'a file of the level']));
  const stdout = fstatSync(process.stdout.fd, { bigint: true });
  if (stdout.isFile()) taken.set(inodeOf(stdout), 'the file for standard output');

  for (const output of outputs) {
    const { option, path } = output;
    if (path === '') throw new UsageError(`--${option} needs the name of a file`);
    try {
      checkWritable(path);
      const owner = taken.get(identityOf(path));
      if (owner) throw new UsageError(`--${option} would write over "${path}", ${owner}`);
      taken.set(identityOf(path), `the file for --${option}`);
      await checkKind(output);
    } catch (error) {
      throw explain(error, output);
    }
  }
}

/** Prints why, and gives false, if it fails. */
export async function writeOutput(
  output: Output,
  make: () => string | Uint8Array,
): Promise<boolean> {
  try {
    // Another file may have been put there during the flight.
    await checkKind(output);
    await writeWhole(output.path, make());
    return true;
  } catch (error) {
    console.error(`driftwing: ${explain(error, output).message}`);
    return false;
  }
}

/** Writes beside the file and then renames, so that a failure leaves what was there. */
export async function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device must stay what it is.
  if (old && !old.isFile()) return writeFile(path, contents);

  const target = targetOf(path);
  const temporary = join(dirname(target), `.${randomUUID()}.tmp`);
  try {
    const file = await open(temporary, 'wx');
    await file
      .writeFile(contents)
      .then(() => file.sync())
      .finally(() => file.close());
    if (old) await chmod(temporary, old.mode);
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

function checkWritable(path: string): void {
  if (isFolder(path) || /[/\\]$/.test(path)) throw new Error('it is a folder');
  if (!isFolder(dirname(path))) throw new Error(`there is no folder "${dirname(path)}"`);
  const old = statSync(path, { throwIfNoEntry: false });
  if (old) accessSync(path, constants.W_OK);
  if (!old || old.isFile()) accessSync(dirname(targetOf(path)), constants.W_OK);
}

/** Enough to tell what a file is. */
const START_BYTES = 4096;

async function checkKind({ option, path, kind, recognizes }: Output): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  const holdsData = old?.isFile() ? old.size > 0 : old?.isBlockDevice();
  if (!holdsData) return;

  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.alloc(START_BYTES))
    .finally(() => file.close());
  if (recognizes(buffer.toString('utf8', 0, bytesRead))) return;
  throw new UsageError(`--${option} would write over "${path}", which is not ${kind}`);
}

function explain(error: unknown, { option, path }: Output): Error {
  if (error instanceof UsageError) return error;
  return new Error(`--${option}: cannot write "${path}": ${systemCause(error)}`);
}

/** The system's own message would name the call, and perhaps a temporary file. */
export function systemCause(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** The same for every spelling of a path, and through links of either sort. */
function identityOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? inodeOf(stats) : targetOf(path);
}

function inodeOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

/** Where a path leads through symbolic links, though no file need be there yet. */
function targetOf(path: string): string {
  const folder = realpathSync.native(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
