import { parseArgs } from 'node:util';

export const USAGE = `Usage: npm run bench -- [ROW...] [--ours] [--scale X] [--length X] [--profile DIR]
  --ours         leave out the other engines
  --scale X      multiply the numbers of bodies
  --length X     multiply the numbers of ticks measured
  --profile DIR  write a .cpuprofile of each contender there`;

export const settings = readSettings();

export function scaled(count) {
  return Math.ceil(count * settings.scale);
}

/** The other engines among these names, unless they are left out. */
export function peers(...names) {
  return settings.ours ? [] : names;
}

export function refuse(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function readSettings() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        ours: { type: 'boolean' },
        scale: { type: 'string', default: '1' },
        length: { type: 'string', default: '1' },
        profile: { type: 'string' },
      },
    });
    const [scale, length] = [Number(values.scale), Number(values.length)];
    if (!(scale > 0 && length > 0)) throw new Error('--scale and --length must be above 0');
    return { ...values, scale, length, rows: positionals };
  } catch (error) {
    return refuse(error.message);
  }
}
