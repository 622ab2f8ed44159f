/** Online play: a full room on the simulated network, and scripted players for a real relay. */
import { areSame } from '../../../src/features/online/client/inputs';
import { MAX_PREDICTED_TICKS } from '../../../src/features/online/client/shared-flight';
import { dialThrough } from '../../../src/features/online/colyseus/dial';
import { decodeTicks, packControls } from '../../../src/features/online/protocol/inputs';
import { CHECK_TICKS, PROTOCOL_VERSION } from '../../../src/features/online/protocol/limits';
import { decodeFromRelay, encodeMessage } from '../../../src/features/online/protocol/messages';
import { Random } from '../../../src/math/random';
import { Network } from '../../online/network';
import { loadScene } from './load-scene';

export { dialThrough };

const LINE = { roundTrip: 150, jitter: 40 };

/** Full throttle, a mouse that moves in every tick, and bursts of fire. */
function pilot(seed) {
  const random = new Random(seed);
  const aim = [0, 0];
  let isFiring = false;
  return () => {
    aim.forEach((value, axis) => (aim[axis] = 0.99 * value + 40 * (random.next() - 0.5)));
    if (random.next() < 0.02) isFiring = !isFiring;
    return {
      KeyW: 255,
      MouseLeft: isFiring ? 255 : 0,
      [aim[0] < 0 ? 'MouseMoveLeft' : 'MouseMoveRight']: Math.abs(aim[0]),
      [aim[1] < 0 ? 'MouseMoveUp' : 'MouseMoveDown']: Math.abs(aim[1]),
    };
  };
}

/** The first player predicts for this long in each period, which times a quarter of its frames. */
const PREDICTING = { seconds: 5, period: 20 };

/**
 * All the players are real clients. Two fly and hash the confirmed world, and the first of those
 * also predicts. The rest would only repeat that work, so they check the inputs that they get.
 */
export async function playMatch(xml, players, seconds) {
  const network = new Network(await loadScene(xml));
  const seen = { desyncs: 0, stalls: 0, ticks: [], rollbacks: [], frames: [], depths: [] };
  let stopTimer;
  let rollback;
  const listener = {
    onDesync: ({ isOwn }) => (seen.desyncs += Number(isOwn)),
    beforeRollback: () => (stopTimer = startTimer()),
    afterRollback: () => (rollback = stopTimer()),
  };
  const all = Array.from({ length: players }, (_, index) =>
    network.join({ ...LINE, startAt: players, sample: pilot(index + 1), listener }),
  );
  const [timed, witness] = all;
  const { client } = timed;
  let isPredicting = true;

  for (const player of all) {
    const { follower } = player.client;
    const predict = follower.advance.bind(follower);
    follower.advance = (tick) => {
      if (!follower.inputs) return;
      if (tick > follower.inputs.received + MAX_PREDICTED_TICKS) seen.stalls++;
      if (player === timed && isPredicting) predict(tick);
      else if (player === timed || player === witness) follower.catchUp();
      else seen.desyncs += countWrongInputs(follower, network.room.match.inputs);
    };
  }
  await network.until(() => network.room.tick > 0);
  await network.run(Math.min(10, seconds));

  timed.update = () => {
    rollback = undefined;
    const stop = startTimer();
    client.update();
    if (rollback === undefined) return;
    seen.frames.push(stop());
    seen.rollbacks.push(rollback);
    seen.depths.push(client.predicted.world.tick - client.tick);
  };

  const before = { ...timed.bytes };
  for (let second = 0; second < seconds; second++) {
    isPredicting = second % PREDICTING.period < PREDICTING.seconds;
    await network.run(1);
    if (isPredicting) seen.ticks.push(...timePlainTicks(witness.client.confirmed));
  }
  const bytes = timed.bytes.up + timed.bytes.down - before.up - before.down;

  const late = network.join({ ...LINE, listener });
  await network.until(() => late.client.status === 'playing');
  const joinBytes = late.bytes.down;
  await network.run(2);
  return { ...seen, bytesPerSecond: bytes / seconds, joinBytes, inputDelay: client.inputDelay };
}

/** Takes the inputs that have come, in place of flying them, and holds them against the relay's. */
function countWrongInputs({ inputs, shared }, log) {
  let wrong = 0;
  const [, ...confirmed] = log.since(shared.tick);
  for (const wanted of confirmed.slice(0, inputs.received - shared.tick)) {
    if (!areSame(inputs.at(++shared.tick), wanted)) wrong++;
    inputs.retire(shared.tick);
  }
  return wrong;
}

/** A run of ticks on the inputs last held, with warm caches. The flight is then put back. */
function timePlainTicks({ simulation }) {
  const snapshot = simulation.snapshot();
  const times = Array.from({ length: 20 }, () => {
    const stop = startTimer();
    simulation.tick(snapshot.input);
    return stop();
  });
  simulation.restore(snapshot);
  return times.slice(5);
}

/**
 * Gives a function that tells the milliseconds since. The clock also counts other processes, and CPU
 * time the collector's other threads, so the lesser is nearer to this thread's own, and never below it.
 */
function startTimer() {
  const usage = process.cpuUsage();
  const began = performance.now();
  return () => {
    const elapsed = performance.now() - began;
    const { user, system } = process.cpuUsage(usage);
    return Math.min(elapsed, (user + system) / 1000);
  };
}

/** Says all that a client does, and simulates nothing. */
export class ScriptedPlayer {
  tick = 0;
  inputsSent = 0;
  /** Milliseconds between one message of ticks and the next. */
  gaps = [];
  heardAt;
  #sample;
  #inputs;
  #begun;

  async join(dial, room, seat, seatCount) {
    this.#sample = pilot(seat + 1);
    const { promise: isIn, resolve } = deferred();
    const { promise: closed, resolve: onClose } = deferred();
    this.closed = closed;
    const onMessage = (bytes) => resolve(this.#receive(decodeFromRelay(bytes)));
    this.line = await dial(room, true, { onMessage, onClose });
    this.#send({
      type: 'hello',
      version: PROTOCOL_VERSION,
      edition: { game: 'bench', code: '', level: '' },
      seatCount,
      name: `P${seat}`,
      token: `token-of-player-${seat}`,
      ownerKey: `key-of-the-owner-${seat}`,
      watches: false,
      startAt: seatCount,
    });
    await isIn;
    return this;
  }

  steer() {
    if (!this.#begun) return;
    this.inputsSent++;
    const controls = packControls(this.#sample());
    this.#send({ type: 'input', match: this.#begun.match, tick: this.tick + 4, controls });
  }

  ping() {
    this.#send({ type: 'ping', sentAt: performance.now(), roundTrip: 1 });
  }

  leave() {
    this.#send({ type: 'leave' });
    return this.closed;
  }

  #send(message) {
    this.line.send(encodeMessage(message));
  }

  #receive(message) {
    if (message.type === 'refused')
      throw new Error(`the relay refused a player: ${message.reason}`);
    if (message.type === 'begin') [this.#begun, this.#inputs] = [message, message.inputs];
    if (message.type !== 'ticks') return;

    const now = performance.now();
    this.gaps.push(now - (this.heardAt ?? now));
    this.heardAt = now;
    for (this.#inputs of decodeTicks(this.#inputs, message.bytes)) {
      if (++this.tick % CHECK_TICKS !== 0) continue;
      const digests = Array.from({ length: 25 }, (_, index) => 2 ** 31 + this.tick + index);
      this.#send({ type: 'check', serial: this.#begun.serial, tick: this.tick, digests });
    }
  }
}

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}
