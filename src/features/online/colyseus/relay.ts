/** The relay as a part of any HTTP server. Colyseus finds its rooms, over several processes too. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type * as Core from '@colyseus/core';
import type * as Transport from '@colyseus/ws-transport';
import { PIECE_BYTES } from '../protocol/limits';
import { ROOM_NAME } from './names';
import { defineRoom } from './room';

/** The caller loads them, since only a game that is played online has them. */
export type RelayPackages = typeof Core & typeof Transport;

/** For sharing the rooms with other processes. */
export type Sharing = Pick<Core.ServerOptions, 'presence' | 'driver' | 'publicAddress'>;

export interface Relay {
  answer(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

/** It holds a room's code. Colyseus would read a body of any length. */
const MAX_REQUEST_BYTES = 256;

/** No other way in is open, and none lists the rooms. */
const MATCHMAKING = new RegExp(`/matchmake/(join|joinOrCreate)/${ROOM_NAME}$`);

const ignore = (): void => {};

/** Colyseus keeps its rooms in module variables, so a process has one relay at a time. */
export async function startRelay(colyseus: RelayPackages, sharing: Sharing = {}): Promise<Relay> {
  const transport = new colyseus.WebSocketTransport({ maxPayload: PIECE_BYTES + 100 });
  const server = new colyseus.Server({
    ...sharing,
    transport,
    greet: false,
    gracefullyShutdown: false,
    // It would print a stack for each stranger's mistake.
    logger: { debug: ignore, info: ignore, warn: ignore, trace: ignore, error: ignore },
  });
  server.define(ROOM_NAME, defineRoom(colyseus)).filterBy(['code']);
  await colyseus.matchMaker.accept();

  // The transport's own server has no port, and is handed what passes the checks.
  const inner = transport.server!;
  inner.emit('listening');
  return {
    answer(request, response) {
      const status = refusalOf(request);
      if (status) response.writeHead(status, { Connection: 'close' }).end();
      else inner.emit('request', request, response);
    },
    upgrade: (request, socket, head) => inner.emit('upgrade', request, socket, head),
    async close() {
      await server.gracefullyShutdown(false);
      inner.emit('close');
    },
  };
}

function refusalOf({ method, url = '', headers }: IncomingMessage): number | undefined {
  const isKnown =
    MATCHMAKING.test(url) && url.indexOf('matchmake') === url.lastIndexOf('matchmake');
  if (!isKnown || (method !== 'POST' && method !== 'OPTIONS')) return 404;
  if (headers['transfer-encoding']) return 411;
  return Number(headers['content-length'] ?? 0) > MAX_REQUEST_BYTES ? 413 : undefined;
}
