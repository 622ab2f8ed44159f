/** What reaches the listener's ears from a place in the world. All of it is worked out in 64 bits. */
import type { Whereabouts } from '../../components/effect-events';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';

/** Where something was at a simulated time. At 7 km/s, a tick too early is 100 m away. */
export interface Moment extends Whereabouts {
  readonly time: number;
}

export interface Listener extends Moment {
  /** A unit vector towards the right ear. */
  readonly right: ReadonlyVec3;
}

export interface Hearing {
  /** 1 within range, and halved by each doubling of the distance beyond it. */
  readonly loudness: number;
  /** From −1 (left) to 1. */
  readonly pan: number;
  /** Multiplies the pitch: above 1 while the source comes nearer. */
  readonly doppler: number;
}

/** Far faster than in air, so that a fly-by bends a sound by a few notes and no more. */
const SPEED_OF_SOUND = 1200;
/** Even a sound from dead abeam reaches the other ear. */
const WIDEST_PAN = 0.85;
/** Nearer than this many metres a sound surrounds the listener, and moves to the middle. */
const HEAD_ROOM = 3;

const offset = vec3.create();
const relativeVelocity = vec3.create();

export function hear(listener: Listener, source: Moment, range: number): Hearing {
  vec3.subtract(offset, source.position, listener.position);
  vec3.scaleAndAdd(offset, offset, source.velocity, listener.time - source.time);
  const distance = vec3.length(offset);
  const direction = vec3.scale(offset, offset, 1 / Math.max(distance, HEAD_ROOM));

  vec3.subtract(relativeVelocity, source.velocity, listener.velocity);
  const partingSpeed = vec3.dot(relativeVelocity, direction);
  return {
    loudness: range / Math.max(distance, range),
    pan: WIDEST_PAN * vec3.dot(direction, listener.right),
    doppler: 1 / (1 + clamp(partingSpeed / SPEED_OF_SOUND, -0.3, 0.3)),
  };
}
