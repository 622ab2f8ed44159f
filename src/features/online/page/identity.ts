/** Who the player is to a room. */
import { readStored, writeStored } from '../../../page/storage';
import { randomCode } from '../client/client';

const STORED_NAME = ['name', 1] as const;
const STORED_OWNER_KEY = ['owner-key', 1] as const;

export function readName(): string {
  const stored = readStored(...STORED_NAME);
  return typeof stored === 'string' ? stored : `Pilot ${10 + Math.floor(90 * Math.random())}`;
}

export function storeName(name: string): void {
  writeStored(...STORED_NAME, name);
}

/** All tabs share it, so that one which opens the link again gets the seat of one that was closed. */
export function readOwnerKey(): string {
  const stored = readStored(...STORED_OWNER_KEY);
  if (typeof stored === 'string' && /^\w{20}$/.test(stored)) return stored;
  const key = randomCode();
  writeStored(...STORED_OWNER_KEY, key);
  return key;
}

/** A tab keeps it through a reload, and so gets its seat back. Another tab is another player. */
export function tokenFor(room: string): string {
  const key = `driftwing-room:${room}`;
  try {
    const token = sessionStorage.getItem(key) ?? randomCode();
    sessionStorage.setItem(key, token);
    return token;
  } catch {
    return randomCode();
  }
}
