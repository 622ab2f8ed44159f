import type { Place } from './element';
import { Fault } from './events';
import { defineResource } from './resources';
import type { World } from './world';

/** Folders differ between machines, so only the name of a file comes into the state. */
const Reported = defineResource({ name: 'Faults', create: () => new Set<string>() });

/** Sends a `Fault` that names a place in the level, once for each place however often it recurs. */
export function reportFault(world: World, place: Place, message: string, cause?: unknown): void {
  const { file, line, column } = place;
  const reported = world.resource(Reported);
  const key = `${file.slice(file.lastIndexOf('/') + 1)}:${line}:${column}`;
  if (reported.has(key)) return;
  reported.add(key);
  world.emit(Fault, { message: `${key}: ${message}`, place, cause });
}
