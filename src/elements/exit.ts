/** How a level leads to another, and marks a point to go back to. Whoever flies it does the rest. */
import { defineEvent, defineResource, type World } from '../ecs';
import type { Place } from '../ecs/element';

/** A level that this one can lead to. */
export interface Exit {
  /** As it is written. */
  readonly file: string;
  readonly place: Place;
  /** What to load. */
  readonly path: string;
}

/** Asks for a save at the end of this tick, which a lost mission can go back to. */
export const CheckpointReached = defineEvent('checkpoint', { reported: [] });

/** Sent as the level is left for `file`. */
export const LevelLeft = defineEvent<{ file: string }>('goto', { reported: ['file'] });

/** Folders differ between machines, so of the file that names the level it has only the name. */
const Departure = defineResource({ name: 'Departure', create: () => ({ file: '', from: '' }) });

/** Leaves for the level that an element's `leadsTo` attribute names. Only the first call counts. */
export function leaveFor(world: World, file: string, { file: path }: Place): void {
  const departure = world.resource(Departure);
  if (departure.file) return;
  Object.assign(departure, { file, from: nameOf(path) });
  world.emit(LevelLeft, { file });
}

export function exitTaken(world: World, exits: readonly Exit[]): Exit | undefined {
  if (exits.length === 0) return undefined;
  const { file, from } = world.resource(Departure);
  const named = exits.filter((exit) => exit.file === file);
  // The level's own file may have been renamed since a save.
  return named.find(({ place }) => nameOf(place.file) === from) ?? named[0];
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
