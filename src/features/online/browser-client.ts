/** A client for the page. Import it only when the player asks for a room: it brings Colyseus. */
import * as colyseus from 'colyseus.js';
import { EDITION_ADDRESS, RELAY_ADDRESS } from '../../page/level-addresses';
import { OnlineClient, type ClientOptions } from './client/client';
import { dialThrough } from './colyseus/dial';

export { randomCode } from './client/client';

/** `relay` is the one in `src/game.ts`. The dev server has its own, which it uses instead. */
export async function openClient(
  relay: string | undefined,
  options: Omit<ClientOptions, 'dial' | 'codeEdition' | 'now'>,
): Promise<OnlineClient> {
  const address = import.meta.hot ? `/${RELAY_ADDRESS}` : relay;
  if (!address)
    throw new Error('This game has no relay: src/game.ts must give online() its address.');
  return new OnlineClient({
    ...options,
    dial: dialThrough(colyseus, address),
    codeEdition: await codeEdition(),
    now: () => performance.now(),
  });
}

/** On the dev server it changes with each save. A built site's is fixed with its code. */
async function codeEdition(): Promise<string> {
  if (!import.meta.hot) return import.meta.env.CODE_EDITION;
  return (await fetch(`/${EDITION_ADDRESS}`)).text();
}
