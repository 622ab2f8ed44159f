/** A room of the relay: who is in it, and what each may say. It has no socket and no clock of its own. */
import { MAX_MEMBERS, MESSAGE_BURST, MESSAGES_PER_SECOND } from '../protocol/limits';
import { SEAT_KEPT_MILLISECONDS } from '../protocol/limits';
import type { Line, LineListener } from '../protocol/line';
import { decodeFromClient, encodeMessage } from '../protocol/messages';
import type { ClientMessage, Hello, Refusal } from '../protocol/messages';
import { Match } from './match';
import { Peer } from './peer';

/** A line must say who it is within this time. */
const HELLO_MILLISECONDS = 20_000;

/** If the relay itself stands still for longer than this, the rest of the time is not made up. */
const MAX_STEP_MILLISECONDS = 5000;

/** However often the list of members changes, it is sent no more often than this. */
const NEWS_MILLISECONDS = 100;

interface Connection {
  readonly line: Line;
  readonly openedAt: number;
  /** A token bucket: how many messages it may send at once, as of `countedAt`. */
  allowance: number;
  countedAt: number;
  peer?: Peer;
}

export class RelayRoom {
  private readonly connections = new Set<Connection>();
  private readonly peers: Peer[] = [];
  /** The first member's hello, which the others must agree with. */
  private terms?: Hello;
  private startAt?: number;
  private match?: Match;
  private matches = 0;
  private lastId = 0;
  private hasNews = false;
  private newsAt = -Infinity;
  private skipped = 0;
  private updatedAt: number;

  /** `clock` gives milliseconds. */
  constructor(private readonly clock: () => number) {
    this.updatedAt = clock();
  }

  /** True if nobody is connected, and no seat is kept. */
  get isEmpty(): boolean {
    return this.connections.size === 0 && this.peers.length === 0;
  }

  /** The last confirmed tick. */
  get tick(): number {
    return this.match?.inputs.tick ?? 0;
  }

  connect(line: Line): LineListener {
    const { now } = this;
    const connection = { line, openedAt: now, allowance: MESSAGE_BURST, countedAt: now };
    this.connections.add(connection);
    // Twice the limit, since a full room's members may all be coming back on new lines.
    if (this.connections.size > 2 * MAX_MEMBERS) this.refuse(connection, 'full');
    return {
      onMessage: (bytes) => this.receive(connection, bytes),
      onClose: () => this.disconnect(connection),
    };
  }

  /** Call it at least once a tick. */
  update(): void {
    const step = this.clock() - this.updatedAt;
    this.updatedAt += step;
    this.skipped += Math.max(0, step - MAX_STEP_MILLISECONDS);

    const { now } = this;
    for (const connection of this.connections) {
      if (!connection.peer && now - connection.openedAt > HELLO_MILLISECONDS)
        this.refuse(connection, 'nonsense');
    }
    const gone = this.peers.find(
      (peer) => !peer.line && now - peer.heardAt > SEAT_KEPT_MILLISECONDS,
    );
    if (gone) this.remove(gone);
    if (this.hasNews && now - this.newsAt >= NEWS_MILLISECONDS) this.announceMembers();
    this.match?.update(now);
  }

  private get now(): number {
    return this.clock() - this.skipped;
  }

  private receive(connection: Connection, bytes: Uint8Array): void {
    if (!this.connections.has(connection)) return;
    const { now } = this;
    const earned = (Math.max(0, now - connection.countedAt) / 1000) * MESSAGES_PER_SECOND;
    connection.allowance = Math.min(MESSAGE_BURST, connection.allowance + earned) - 1;
    connection.countedAt = now;
    if (connection.allowance < 0) return this.refuse(connection, 'tooFast');

    const message = decodeFromClient(bytes);
    if (typeof message === 'string') return this.refuse(connection, message);
    const { peer } = connection;
    if (!peer && message.type === 'hello') return this.welcome(connection, message);
    if (peer && message.type === 'leave') return this.drop(connection);
    if (!peer || !this.obey(peer, message, now)) this.refuse(connection, 'nonsense');
  }

  /** False if no honest client would have sent it. One that is merely out of date is ignored. */
  private obey(peer: Peer, message: ClientMessage, now: number): boolean {
    const { match } = this;
    peer.heardAt = now;
    switch (message.type) {
      case 'input':
        if (match && peer.seat !== null && message.match === match.number % 256)
          match.inputs.add(peer.seat, message.tick, message.controls);
        return true;
      case 'ping': {
        peer.ping = message.roundTrip;
        const pings = this.peers.map(({ ping }) => ping);
        peer.send({ type: 'pong', sentAt: message.sentAt, time: now, pings });
        return true;
      }
      case 'check':
        if (!match || message.serial !== peer.serial) return true;
        return match.check(peer, message.tick, message.digests, now);
      case 'piece':
        peer.uploadBytesLeft -= message.bytes.length;
        if (peer.uploadBytesLeft < 0) return false;
        match?.transfers.piece(peer, message.request, message.bytes, now);
        return true;
      case 'uploaded':
        match?.transfers.uploaded(peer, message.request, message.tick, now);
        return true;
      case 'badSnapshot':
        match?.refuseSnapshot(peer);
        return true;
      case 'rename':
        peer.name = message.name;
        return (this.hasNews = true);
      case 'sit':
        return this.sit(peer, message.seat);
      case 'start':
        if (!match && peer.seat !== null) this.start();
        return true;
      case 'rematch':
        peer.wantsRematch = match !== undefined;
        this.countRematchVotes();
        return (this.hasNews = true);
      default:
        return false;
    }
  }

  private welcome(connection: Connection, hello: Hello): void {
    if (this.canStartAfresh(hello)) this.clear();
    this.terms ??= hello;

    const difference = this.differenceFrom(hello);
    if (difference) return this.refuse(connection, difference);
    const peer = this.findReturning(hello) ?? this.addPeer(hello);
    if (!peer) return this.refuse(connection, 'full');

    const earlier = this.connectionOf(peer);
    if (earlier) this.hangUp(earlier, 'replaced');
    connection.peer = peer;
    Object.assign(peer, { line: connection.line, token: hello.token, heardAt: this.now });
    this.announceMembers();

    this.startAt ??= hello.startAt;
    if (this.match) this.match.admit(peer, this.now, hello.holds);
    else if (this.peers.filter(({ line }) => line).length >= (this.startAt ?? Infinity))
      this.start();
  }

  /** A member may bring another edition if nobody else is there. A stranger must wait for kept seats. */
  private canStartAfresh(hello: Hello): boolean {
    const known = this.findReturning(hello);
    if (!known) return this.peers.length === 0;
    const isAlone = this.peers.every((peer) => peer === known || !peer.line);
    return isAlone && this.differenceFrom(hello) !== undefined;
  }

  private differenceFrom({ edition, seatCount }: Hello): Refusal | undefined {
    const { terms } = this;
    const parts = ['game', 'code', 'level'] as const;
    const part = parts.find((each) => edition[each] !== terms?.edition[each]);
    return part ?? (seatCount === terms?.seatCount ? undefined : 'level');
  }

  /** Never by its name, which the whole room knows. */
  private findReturning({ token, ownerKey, watches }: Hello): Peer | undefined {
    return (
      this.peers.find((peer) => peer.token === token) ??
      this.peers.find((peer) => !peer.line && !watches && peer.ownerKey === ownerKey)
    );
  }

  private addPeer({ token, ownerKey, name, watches, seatCount }: Hello): Peer | undefined {
    if (this.peers.length >= MAX_MEMBERS) return undefined;
    const peer = new Peer(++this.lastId, token, ownerKey, name);
    const seats = Array.from({ length: watches ? 0 : seatCount }, (_, seat) => seat);
    peer.seat = seats.find((seat) => this.isFree(seat)) ?? null;
    this.peers.push(peer);
    return peer;
  }

  private isFree(seat: number): boolean {
    return this.peers.every((peer) => peer.seat !== seat);
  }

  private sit(peer: Peer, seat: number | null): boolean {
    if (seat !== null && seat >= this.terms!.seatCount) return false;
    if (seat !== null && !this.isFree(seat)) return true;
    if (peer.seat !== null) this.match?.inputs.vacate(peer.seat);
    peer.seat = seat;
    return (this.hasNews = true);
  }

  private countRematchVotes(): void {
    const players = this.peers.filter((peer) => peer.seat !== null && peer.isPresent(this.now));
    const votes = players.filter(({ wantsRematch }) => wantsRematch).length;
    if (2 * votes > players.length) this.start();
  }

  private start(): void {
    const { peers, now } = this;
    const { seatCount } = this.terms!;
    const match = new Match(++this.matches, peers, seatCount, now, (peer) => this.rescue(peer));
    this.match = match;
    for (const peer of peers) peer.wantsRematch = false;
    this.announceMembers();
    for (const peer of peers) if (peer.line) match.admit(peer, now);
  }

  /** For a peer that can get no world. A match that nobody is playing starts again. */
  private rescue(peer: Peer): void {
    if (this.peers.some((other) => other.hasGoodWorld(this.now)))
      this.refuse(this.connectionOf(peer)!, 'noSnapshot');
    else this.start();
  }

  private announceMembers(): void {
    const members = this.peers.map((peer) => peer.describe());
    const hasStarted = this.match !== undefined;
    for (const peer of this.peers)
      peer.send({ type: 'members', you: peer.id, members, hasStarted });
    this.hasNews = false;
    this.newsAt = this.now;
  }

  private connectionOf(peer: Peer): Connection | undefined {
    return [...this.connections].find((connection) => connection.peer === peer);
  }

  private refuse(connection: Connection, reason: Refusal): void {
    connection.line.send(encodeMessage({ type: 'refused', reason }));
    this.drop(connection);
  }

  /** Closes the line, and frees the seat. */
  private drop(connection: Connection): void {
    this.disconnect(connection);
    if (connection.peer) this.remove(connection.peer);
    connection.line.close();
  }

  /** Closes the line, and keeps the seat. */
  private hangUp(connection: Connection, reason: Refusal): void {
    connection.line.send(encodeMessage({ type: 'refused', reason }));
    this.forget(connection);
    connection.line.close();
  }

  private disconnect(connection: Connection): void {
    const { peer } = connection;
    if (this.forget(connection) && peer?.seat === null) this.remove(peer);
  }

  /** False if it was forgotten before. */
  private forget(connection: Connection): boolean {
    const { peer } = connection;
    if (!this.connections.delete(connection)) return false;
    if (peer) {
      Object.assign(peer, { line: undefined, heardAt: this.now, wantsRematch: false });
      this.match?.dismiss(peer);
      this.hasNews = true;
    }
    return true;
  }

  private remove(peer: Peer): void {
    const index = this.peers.indexOf(peer);
    if (index >= 0) this.peers.splice(index, 1);
    this.hasNews = true;
    if (this.match) this.countRematchVotes();
  }

  private clear(): void {
    for (const connection of this.connections) {
      if (connection.peer) this.hangUp(connection, 'replaced');
    }
    this.peers.length = 0;
    this.terms = this.startAt = this.match = undefined;
  }
}
