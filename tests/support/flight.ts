/** Flies a level without a browser, so that a test of a controller is a few lines long. */
import { onTestFinished } from 'vitest';
import { diskSource } from '../../src/cli/disk-source';
import { controlsNamed } from '../../src/ecs/controls';
import { holding } from '../../src/ecs/input';
import { TICKS_PER_SECOND } from '../../src/ecs/system';
import { createWorld } from '../../src/level/create-world';
import { formatDiagnostic } from '../../src/level/diagnostic';
import { loadLevel } from '../../src/level/load';
import { declarations } from '../../src/simulation/declarations';
import { makeReport, reportEvents } from '../../src/simulation/report';
import { Simulation } from '../../src/simulation/simulation';

const INLINE_PATH = 'levels/inline.xml';

/**
 * Starts a level, given as XML or as a path. XML is read as if it stood in `levels/`.
 * `extra` adds declarations made in the test itself.
 */
export async function startFlight(xmlOrPath, extra = []) {
  const path = xmlOrPath.includes('<') ? INLINE_PATH : xmlOrPath;
  const read = async (file) =>
    file === INLINE_PATH ? new TextEncoder().encode(xmlOrPath) : diskSource.read(file);
  const { level, diagnostics } = await loadLevel(path, {
    source: { ...diskSource, read },
    declarations: [...declarations, ...extra],
  });
  if (!level) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));

  const simulation = new Simulation(createWorld(level));
  onTestFinished(() => simulation.dispose());
  const events = [];

  /** Flies on with some keys held. The report lists every event since the start. */
  function run(seconds, keys = []) {
    const input = holding(keys.flatMap((key) => controlsNamed(key) ?? unknownKey(key)));
    for (let tick = 0; tick < Math.round(seconds * TICKS_PER_SECOND); tick++) {
      events.push(...reportEvents(simulation.tick(input)));
    }
    return makeReport(simulation, events);
  }

  return { level, simulation, world: simulation.world, run };
}

/** Starts a level, flies it with some keys held, and gives the report. */
export async function fly(xmlOrPath, seconds, keys = []) {
  return (await startFlight(xmlOrPath)).run(seconds, keys);
}

function unknownKey(key) {
  throw new Error(`"${key}" is not a key`);
}
