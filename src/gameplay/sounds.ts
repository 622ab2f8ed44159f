import { defineEvent, type EntityOrRef, type World } from '../ecs';
import { Sound } from '../elements/sound';
import type { Whereabouts } from '../components/effect-events';
import { sightingOf } from '../components/sighting';

/** Asks the page to play the `<Sound>` of that name. With no `position` it comes from no place. */
export const SoundPlayed = defineEvent<Partial<Whereabouts> & { sound: string }>('sound', {
  reported: ['sound'],
  types: { sound: 'text', position: 'vector', velocity: 'vector' },
});

/** Plays a named `<Sound>`, from an entity or a place, or else from none. Throws if the level has no such sound. */
export function emitSound(world: World, sound: string, from?: EntityOrRef | Whereabouts): void {
  if (!world.elements(Sound).some(({ values }) => values.name === sound)) {
    throw new Error(`the level has no <Sound name="${sound}">`);
  }
  const source = typeof from === 'number' ? sightingOf(world, from) : from;
  world.emit(SoundPlayed, { sound, position: source?.position, velocity: source?.velocity });
}
