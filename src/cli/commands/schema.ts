import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { generateReference } from '../../level/schema/reference';
import { generateXsd } from '../../level/schema/xsd';
import { declarations } from '../../simulation/game-setup';
import { projectRoot } from '../boot/project.js';
import { NO_OPERANDS, readArguments } from '../command';
import type { Command } from '../command';

export const schema: Command = {
  usage: '',
  summary: 'Writes levels/level.xsd and docs/level-reference.md afresh, as `play` does by itself.',
  async run(args) {
    readArguments(args, NO_OPERANDS, {});
    await refreshSchema();
    return 0;
  },
};

export async function refreshSchema(): Promise<void> {
  await writeIfChanged(join(projectRoot, 'levels/level.xsd'), generateXsd(declarations));
  await writeIfChanged(
    join(projectRoot, 'docs/level-reference.md'),
    generateReference(declarations),
  );
}

/** Leaves an unchanged file alone, so that editors do not reload it. */
async function writeIfChanged(path: string, text: string): Promise<void> {
  if (text === (await readFile(path, 'utf8').catch(() => undefined))) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}
