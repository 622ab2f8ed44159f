// A relay and its clients on a simulated network, with a simulated clock. The benchmark uses it too.
import { OnlineClient } from '../../src/features/online/client/client';
import { withLag } from '../../src/features/online/client/lag';
import { TICK_MILLISECONDS } from '../../src/features/online/protocol/limits';
import { TurnedAway } from '../../src/features/online/protocol/line';
import { RelayRoom } from '../../src/features/online/relay/room';
import { Random } from '../../src/math/random';

/** A WebSocket frame's header with its mask, and Colyseus's two bytes. */
const FRAMING = { up: 8, down: 4 };

export class Network {
  time = 0;
  isUp = true;
  room = new RelayRoom(() => this.time);
  players = [];
  /** Jobs by the millisecond. */
  #jobs = new Map();

  constructor(level, { seed = 1, levels = [] } = {}) {
    this.level = level;
    this.levels = [level, ...levels];
    this.random = new Random(seed);
  }

  schedule(job, delay) {
    const due = this.time + Math.max(1, Math.round(delay));
    if (!this.#jobs.get(due)?.push(job)) this.#jobs.set(due, [job]);
  }

  join(options) {
    const player = new Player(this, options);
    this.players.push(player);
    return player;
  }

  async run(seconds) {
    for (const end = this.time + seconds * 1000; this.time < end;) {
      this.time++;
      for (const job of this.#jobs.get(this.time) ?? []) job();
      this.#jobs.delete(this.time);
      if (this.isUp && this.time % 5 === 0) this.room.update();
      for (const player of this.players) player.frame();
      // Dialling and loading are promises.
      for (let turn = 0; turn < 4; turn++) await undefined;
    }
  }

  async until(isDone, seconds = 30) {
    for (const end = this.time + seconds * 1000; !isDone(); await this.run(0.01)) {
      if (this.time > end) throw new Error(`not within ${seconds} s: ${isDone}`);
    }
  }
}

export class Player {
  /** No frames come, as in a hidden tab. */
  isHidden = false;
  bytes = { up: 0, down: 0 };
  /** May change or swallow what it sends. */
  tamper = (bytes) => bytes;
  #held;
  #nextFrame;

  constructor(network, { roundTrip = 20, jitter = 0, sample = () => ({}), ...options } = {}) {
    const number = network.players.length;
    const now = () => network.time + 1000 * number;
    const schedule = (job, delay) => network.schedule(job, delay);
    const lag = { roundTrip, jitter, now, schedule, random: () => network.random.next() };
    const dial = withLag((...args) => this.#connect(...args), lag);

    this.network = network;
    this.token = options.token ?? `token-of-player-${number}`;
    this.#nextFrame = network.time + network.random.next() * TICK_MILLISECONDS;
    this.client = new OnlineClient({
      dial,
      now,
      room: 'room',
      level: network.level,
      openLevel: async (path) => network.levels.find((level) => level.path === path),
      codeEdition: 'code',
      name: `P${number}`,
      token: this.token,
      ownerKey: `key-of-the-owner-${number}`,
      sample: () => sample(this),
      ...options,
    });
  }

  frame() {
    if (this.network.time < this.#nextFrame) return;
    this.#nextFrame += TICK_MILLISECONDS;
    if (!this.isHidden && !this.isFrozen) this.update();
  }

  update() {
    this.client.update();
  }

  /** Nothing passes either way until `resume`. A frozen player has no frames either. */
  stall({ isFrozen = false } = {}) {
    this.#held ??= [];
    this.isFrozen = isFrozen;
  }

  resume() {
    const held = this.#held ?? [];
    this.#held = undefined;
    this.isFrozen = false;
    for (const job of held) job();
  }

  /** The process is gone, with no goodbye. */
  kill() {
    this.stall({ isFrozen: true });
    this.cut();
  }

  async #connect(_room, _mayCreate, listener) {
    const { network, bytes } = this;
    if (!network.isUp) throw new Error('no relay answers');
    if (!network.room) throw new TurnedAway('it has closed');
    const pass = (job) => (this.#held ? this.#held.push(job) : job());
    const end = network.room.connect({
      send(message) {
        bytes.down += message.length + FRAMING.down;
        pass(() => listener.onMessage(message));
      },
      close: () => pass(() => listener.onClose()),
    });
    /** Both ends learn that the line has dropped. */
    this.cut = () => {
      end.onClose();
      pass(() => listener.onClose());
    };
    this.send = (message) => {
      bytes.up += message.length + FRAMING.up;
      pass(() => network.isUp && end.onMessage(message));
    };
    const { send } = this;
    return {
      send: (message) => [this.tamper(message) ?? []].flat().forEach(send),
      close: () => pass(() => end.onClose()),
    };
  }
}
