/** `npm run assets` builds the models and music into `assets/`; `npm run assets -- gate.glb` builds one. */
import { writeFile } from 'node:fs/promises';
import { loadBundle } from '../../src/cli/boot/bundle.js';

const { ASSETS } = await loadBundle('assets/source/catalogue.ts');
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ASSETS);

for (const name of wanted) {
  if (!Object.hasOwn(ASSETS, name)) {
    console.error(`There is no asset "${name}". There are: ${Object.keys(ASSETS).join(', ')}`);
    process.exit(2);
  }
  const bytes = await ASSETS[name]();
  await writeFile(new URL(`../${name}`, import.meta.url), bytes);
  console.log(`assets/${name}: ${Math.round(bytes.length / 1024)} KB`);
}
