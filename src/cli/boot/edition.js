// Tells whether two players have the same code, however each one's was served or bundled.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { filesIn, readIfThere } from './bundle.js';
import { engineRoot, gameRoot } from './folders.js';

const CODE = /(?<!\.(test|spec|d))\.([cm]?[jt]s|json)$/;

/**
 * A digest of the engine's and the game's sources, wherever they are and whatever their line ends.
 * @type {(roots?: string[]) => string}
 */
export function codeEdition(roots = [engineRoot, gameRoot]) {
  const hash = createHash('sha256');
  for (const folder of [...new Set(roots)].map((root) => join(root, 'src')).filter(existsSync)) {
    const names = filesIn(folder).map((file) => relative(folder, file).replaceAll(sep, '/'));
    for (const name of names.filter((each) => CODE.test(each)).sort()) {
      const text = readIfThere(join(folder, name)).toString();
      hash.update(`${name.normalize()}\0${text.replace(/^\uFEFF|\r/g, '')}\0`);
    }
  }
  return hash.digest('hex').slice(0, 16);
}
