/** The manual's pages, and the blocks of code in them. */
import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** `path` is where a block's first line says to save it, if it does. */
export function blocksIn(page) {
  return [...readFileSync(page, 'utf8').matchAll(/^ *```(\w+)\r?\n(.*?)```/gms)].map(
    ([, language, code]) => ({
      language,
      code,
      path: code.match(/^(?:\/\/|<!--|---) ((?:src|tests|levels)\/\S+)/)?.[1],
    }),
  );
}

/** Stand-ins for the reader's own sound files, which examples name. Only a page decodes them. */
export const SOUNDS_IN_DOCS = { 'calm.ogg': 'OggS', 'battle.ogg': 'OggS', 'vega-1.ogg': 'OggS' };
