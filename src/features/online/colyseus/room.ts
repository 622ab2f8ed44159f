/** A `RelayRoom` as a room of Colyseus, which gives it sockets and a clock. */
import type { Client, Room } from '@colyseus/core';
import type { WebSocketClient } from '@colyseus/ws-transport';
import { MAX_ROOMS, MAX_UNSENT_BYTES, ROOM_CODE } from '../protocol/limits';
import type { LineListener } from '../protocol/line';
import { RelayRoom } from '../relay/room';
import { MESSAGE_TYPE } from './names';
import type { RelayPackages } from './relay';
import { Scheduler } from './scheduler';

export function defineRoom(colyseus: RelayPackages): new () => Room {
  const { ClientState, Protocol } = colyseus;
  const scheduler = new Scheduler();
  let roomCount = 0;

  return class FlightRoom extends colyseus.Room {
    /** It has no state of Colyseus's to send. */
    override patchRate = 0;

    private readonly relay = new RelayRoom(() => performance.now());
    private readonly listeners = new WeakMap<Client, LineListener>();
    private isCounted = false;

    /** With no code, Colyseus would match any room. */
    static override async onAuth(_: string, options?: { code?: unknown }): Promise<boolean> {
      if (typeof options?.code === 'string' && ROOM_CODE.test(options.code)) return true;
      throw new Error('that is no room code');
    }

    override onCreate(): void {
      if (roomCount >= MAX_ROOMS) throw new Error(`the relay is full, with ${MAX_ROOMS} rooms`);
      roomCount++;
      this.isCounted = true;
    }

    override onJoin(client: Client): void {
      const socket = (client as unknown as WebSocketClient).ref;
      const listener = this.relay.connect({
        send(bytes) {
          if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
          else client.sendBytes(MESSAGE_TYPE, bytes);
        },
        close: () => client.leave(),
      });
      this.listeners.set(client, listener);
      this.autoDispose = false;
      scheduler.add(this);
    }

    override onLeave(client: Client): void {
      this.listeners.get(client)?.onClose();
    }

    override onDispose(): void {
      if (this.isCounted) roomCount--;
      scheduler.delete(this);
    }

    update(): void {
      this.relay.update();
      this.autoDispose = this.relay.isEmpty;
    }

    /** Colyseus's own reader throws on some nonsense and ignores the rest, so it gets only its handshake. */
    protected override _onMessage(client: Parameters<Room['_onJoin']>[0], bytes: Buffer): void {
      const isHandshake = bytes[0] === Protocol.JOIN_ROOM && client.state === ClientState.JOINING;
      if (isHandshake) return super._onMessage(client, bytes);
      const isOurs = bytes[0] === Protocol.ROOM_DATA_BYTES && bytes[1] === MESSAGE_TYPE;
      // An empty message is nonsense to the relay too.
      this.listeners.get(client)?.onMessage(bytes.subarray(isOurs ? 2 : bytes.length));
    }
  };
}
