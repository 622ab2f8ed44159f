/** How a client stands, and what to tell the player when it has ended. */
import { TurnedAway } from '../protocol/line';
import type { Refusal } from '../protocol/messages';

/**
 * `joining` waits for a peer's world or for a level to load, and `mending` for the right world
 * after a desync.
 */
export type Status =
  'connecting' | 'lobby' | 'joining' | 'playing' | 'mending' | 'reconnecting' | 'ended';

/** Why a client has ended. */
export interface Ending {
  /** `unreachable` never got in, and `lost` could not get back in. `failed` could not open or fly a level. */
  readonly reason: Refusal | 'left' | 'unreachable' | 'lost' | 'failed';
  /** A sentence for the player. */
  readonly message: string;
}

/** Two worlds that should be the same have been found to differ. */
export interface Desync {
  /** The first checked tick at which they did, counted over the match. */
  readonly tick: number;
  /** The components, controllers and resources that differ. */
  readonly tags: readonly string[];
  /** True if this client's world was outvoted, and is being replaced. */
  readonly isOwn: boolean;
  /** All of that as a sentence. */
  readonly message: string;
}

const REFUSALS: Record<Refusal, string> = {
  game: 'This room is playing another game.',
  code: "This room has another edition of the game's code.",
  level: 'This room has another level, or another edition of this one.',
  version: 'The relay is from another version of the engine.',
  full: 'This room is full.',
  replaced: 'You have joined this room again somewhere else.',
  noSnapshot: 'Nobody in this room could send a sound copy of its world.',
  nonsense: 'The relay could not make sense of this client, and dropped it.',
  tooFast: 'This client sent too many messages, and the relay dropped it.',
};

export function refusal(reason: Refusal): Ending {
  return { reason, message: REFUSALS[reason] ?? REFUSALS.version };
}

/** `cause` is why the last attempt to open a line failed. */
export function failure(cause: Error, hasBeenOpen: boolean): Ending {
  if (!hasBeenOpen)
    return { reason: 'unreachable', message: `The room cannot be joined: ${cause.message}.` };
  if (cause instanceof TurnedAway)
    return { reason: 'lost', message: 'The relay has closed this room.' };
  return { reason: 'lost', message: `The relay has gone: ${cause.message}.` };
}

const LASTING_CAUSE =
  'It keeps happening: `driftwing check --sync` finds Math.random and undeclared state.';

/** `name` is whose world was outvoted, if not this client's. `count` is how often it has been. */
export function describeDesync(
  tick: number,
  tags: readonly string[],
  name: string | undefined,
  count: number,
): Desync {
  const whose = name === undefined ? 'This world' : `${name}'s world`;
  const where = tags.length > 0 ? `, in ${tags.join(', ')}` : '';
  const outlook = count < 3 ? 'It is mended from the others.' : LASTING_CAUSE;
  const message = `Desync: ${whose} differs at tick ${tick}${where}. ${outlook}`;
  return { tick, tags, isOwn: name === undefined, message };
}
