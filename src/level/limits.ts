/** Past these a level is refused at once, rather than left to run out of memory or precision. */
import type { Place } from '../ecs/element';
import type { ReadonlyVec3 } from '../math/vector';
import { Refusal } from './diagnostic';
import { scientific } from './wording';

/** Over a level and everything that it includes. */
export const MAX_XML_MEGABYTES = 16;

/** Likewise. Each takes over 2 kB to load, so this many fit in a heap of 1 GB. */
export const MAX_ELEMENTS = 400_000;

/** Of elements in elements, and of prefabs built on prefabs. */
export const MAX_DEPTH = 64;

export { MAX_ENTITIES } from '../ecs/entity';

/** A body nested in a dynamic one takes the memory of this many, as physics keeps objects for it. */
export const ENTITIES_PER_PART = 4;

/** In metres. A double still resolves a tenth of a millimetre there. */
export const MAX_COORDINATE = 1e12;
export const COORDINATE_LIMIT = `the limit of ${scientific(MAX_COORDINATE)} m`;

/** Room for the mass of a star in kilograms, and within the 32-bit numbers of contacts. */
export const MAX_NUMBER = 1e36;

/** Refuses what stands at `position`, in world axes, if its bounding sphere is too far out. */
export function checkCoordinates(position: ReadonlyVec3, radius: number, place: Place): void {
  if (Math.max(...Array.from(position, Math.abs)) + radius <= MAX_COORDINATE) return;
  throw new Refusal(place, `position: it reaches past ${COORDINATE_LIMIT}`);
}
