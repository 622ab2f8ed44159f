/** The options in the page's address. */

export interface Address {
  readonly level?: string;
  /** Seconds to simulate before pausing. */
  readonly at?: number;
  readonly quality: string | null;
  readonly showsHud: boolean;
}

/** A slip of the finger should not lock the page up for days. */
const MAX_AT_SECONDS = 3600;

export function readAddress(query = location.search): Address {
  const options = new URLSearchParams(query);
  return {
    level: options.get('level') || undefined,
    at: readAt(options.get('at')),
    quality: options.get('quality'),
    showsHud: options.get('hud') !== 'off',
  };
}

function readAt(text: string | null): number | undefined {
  if (text === null) return undefined;
  const seconds = text.trim() === '' ? NaN : Number(text);
  if (seconds >= 0 && seconds <= MAX_AT_SECONDS) return seconds;
  throw new Error(
    `In the address, "at" must be from 0 to ${MAX_AT_SECONDS} seconds, but it is "${text}".`,
  );
}

/** This page's address, for flying that level from its start. With no `id`, the level stays. */
export function addressOfLevel(id?: string): URL {
  const url = new URL(location.href);
  if (id) url.searchParams.set('level', id);
  url.searchParams.delete('at');
  // With one, going to the address would only scroll.
  url.hash = '';
  return url;
}

/** With no `id`, the address is that of the game's start. */
export function writeLevelToAddress(id?: string): void {
  const url = addressOfLevel(id);
  if (!id) url.searchParams.delete('level');
  history.replaceState(null, '', url);
}
