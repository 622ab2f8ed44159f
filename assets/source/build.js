/** `npm run assets` builds every model into `assets/`; `npm run assets -- gate.glb` builds one. */
import { writeFile } from 'node:fs/promises';
import { loadBundle } from '../../src/cli/boot/bundle.js';

const { MODELS } = await loadBundle('assets/source/catalogue.ts');
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MODELS);

for (const name of wanted) {
  if (!Object.hasOwn(MODELS, name)) {
    console.error(`There is no model "${name}". There are: ${Object.keys(MODELS).join(', ')}`);
    process.exit(2);
  }
  const bytes = await MODELS[name]();
  await writeFile(new URL(`../${name}`, import.meta.url), bytes);
  console.log(`assets/${name}: ${Math.round(bytes.length / 1024)} KB`);
}
