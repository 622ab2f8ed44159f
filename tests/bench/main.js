/** `npm run bench`: measures the engine beside its peers, and prints which targets it meets. */
import { cpus } from 'node:os';
import { installIfMissing } from '../../src/cli/boot/dependencies.js';
import { printTable } from './results.js';
import { cruise, empty, wells } from './rows/added-to-belt.js';
import { belt100k, belt10k, density, pile } from './rows/against-peers.js';
import { collisions } from './rows/collisions.js';
import { freighter, planet, skim } from './rows/contacts.js';
import { download } from './rows/download.js';
import { fighters } from './rows/fighters.js';
import { frame } from './rows/frame.js';
import { garbage } from './rows/garbage.js';
import { load } from './rows/loading.js';
import { online } from './rows/online.js';
import { relay } from './rows/relay.js';
import { reload } from './rows/reload.js';
import { busy, dirty, level, million, snapshot } from './rows/under-load.js';
import { refuse, settings } from './settings.js';

const ROWS = {
  belt10k,
  belt100k,
  empty,
  cruise,
  wells,
  collisions,
  busy,
  fighters,
  million,
  pile,
  freighter,
  planet,
  skim,
  frame,
  garbage,
  load,
  download,
  reload,
  density,
  dirty,
  snapshot,
  level,
  online,
  relay,
};

const names = settings.rows.length > 0 ? settings.rows : Object.keys(ROWS);
const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) refuse(`"${unknown}" is not a row. The rows are: ${Object.keys(ROWS).join(' ')}`);

// The peers have a package of their own, so that installing the project does not fetch them.
if (!settings.ours) installIfMissing({ folder: 'tests/bench' });

console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}\n`);
const results = [];
for (const name of names) results.push(...(await ROWS[name]()));
if (results.length > 0) printTable(['Result', 'Measured', 'Target', ''], results);
if (settings.scale !== 1 || settings.length !== 1) {
  console.log('The targets are meant for runs of full scale and length.');
}
