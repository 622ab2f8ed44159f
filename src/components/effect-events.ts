/** What gameplay tells effects and sound, which know nothing else about it. */
import { defineEvent } from '../ecs';
import type { ReadonlyVec3 } from '../math/vector';

/** A place, and how it moves. */
export interface Whereabouts {
  position: ReadonlyVec3;
  velocity: ReadonlyVec3;
}

const TYPES = { entity: 'entity', position: 'vector', velocity: 'vector' } as const;

/** `radius` is that of the thing that blew up, in metres. */
export const Explosion = defineEvent<Whereabouts & { radius: number }>('explosion', {
  types: { ...TYPES, radius: 'number' },
});

/** `entity` is the shooter, and the position is the muzzle's. */
export const ShotFired = defineEvent<Whereabouts & { weapon: 'gun' | 'laser' | 'missile' }>(
  'shot',
  {
    types: { ...TYPES, weapon: 'text' },
  },
);

/** `entity` is what was hit, and `other` the shooter. */
export const ShotHit = defineEvent<Whereabouts & { normal: ReadonlyVec3 }>('hit', {
  types: { ...TYPES, other: 'entity', normal: 'vector' },
});

/** `entity` has flown through the next gate of its route. */
export const GatePassed = defineEvent<Whereabouts & { index: number; lap: number }>('gate', {
  reported: ['index', 'lap'],
  types: { ...TYPES, index: 'number', lap: 'number' },
});

/**
 * Harm has destroyed `entity`. `other` fired the weapon or was run into, and `cause` is the harm's.
 * `isEnemy` is true if `entity` had a team, and `other` was not on it.
 */
export const Killed = defineEvent<{ cause: string; isEnemy: boolean }>('killed', {
  types: { entity: 'entity', other: 'entity', cause: 'text', isEnemy: 'flag' },
});
