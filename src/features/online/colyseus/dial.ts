import type * as Colyseus from 'colyseus.js';
import { TurnedAway, type Dial } from '../protocol/line';
import { MESSAGE_TYPE, ROOM_NAME } from './names';

/** Reaches rooms through `colyseus.js`, which the caller has loaded. `address` is `ws://HOST:PORT`. */
export function dialThrough({ Client, ErrorCode }: typeof Colyseus, address: string): Dial {
  const client = new Client(address);

  function explain(error: Error & { code?: number }): never {
    if (error.code === ErrorCode.MATCHMAKE_INVALID_CRITERIA) throw new TurnedAway('it has closed');
    if (error.name === 'MatchMakeError') throw new Error(error.message, { cause: error });
    throw new Error(`no relay answers at ${address}`, { cause: error });
  }

  return async (code, mayCreate, listener) => {
    const method = mayCreate ? 'joinOrCreate' : 'join';
    const room = await client[method](ROOM_NAME, { code }).catch(explain);
    room.onMessage(MESSAGE_TYPE, (bytes: Uint8Array) => listener.onMessage(bytes));
    room.onLeave(() => listener.onClose());
    return {
      send: (bytes) => room.connection.isOpen && room.sendBytes(MESSAGE_TYPE, bytes),
      close: () => room.connection.close(),
    };
  };
}
