import { readFile } from 'node:fs/promises';
import type { LevelSource } from '../level/level';

const NOT_THERE = ['ENOENT', 'ENOTDIR'];

export const diskSource: LevelSource = {
  assetsFolder: 'assets',
  async read(path) {
    try {
      return await readFile(path);
    } catch (error) {
      if (NOT_THERE.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw error;
    }
  },
};
