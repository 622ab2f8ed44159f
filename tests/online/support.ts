import { expect, onTestFinished } from 'vitest';
import { Random } from '../../src/math/random';
import { level, loadGood } from '../level/support';
import { Network } from './network';

export const arena = (seats, more = '') =>
  level(`<PhysicsModel name="ball" drag="1"/>
    <MotorController name="keys">
      <Motor key="W" force.x="30"/><Motor key="A" force.z="-30"/><Motor key="D" force.z="30"/>
    </MotorController>
    ${Array.from(
      { length: seats },
      (
        _,
        i,
      ) => `<PhysicsEntity name="p${i}" physicsModel="ball" controller="keys" position="0 0 ${4 * i}"/>
        <Player entity="p${i}"/>`,
    ).join('')}
    <Scatter count="20" radius="12" position="30 0 0" speed="0 3"><PhysicsEntity physicsModel="ball"/></Scatter>
    ${more}`);

export const holdW = () => ({ KeyW: 255 });

/** Changes its keys a few times a second. */
export function mashing(seed) {
  const random = new Random(seed);
  let controls = {};
  return () => {
    if (random.next() < 0.1) {
      const keys = ['KeyW', 'KeyA', 'KeyD'].filter(() => random.next() < 0.5);
      controls = Object.fromEntries(keys.map((key) => [key, 1 + Math.floor(255 * random.next())]));
    }
    return controls;
  };
}

/** Its players note what they are told, and the hash of every tenth confirmed tick. */
export class TestNetwork extends Network {
  join({ listener, ...options } = {}) {
    const notes = { hashes: new Map(), desyncs: [], refused: [], flights: [], shown: [], real: [] };
    const counts = { rollbacks: 0, jumps: 0 };
    const player = super.join({
      ...options,
      listener: {
        onConfirmed(events) {
          const { tick, confirmed } = player.client;
          if (tick % 10 === 0) notes.hashes.set(tick, confirmed.simulation.hash());
          notes.real.push(...events);
        },
        onTick: (events) => notes.shown.push(...events),
        afterRollback(events) {
          counts.rollbacks++;
          notes.shown.push(...events);
        },
        onJump: () => counts.jumps++,
        onFlight: (_, cause) => notes.flights.push(cause),
        onDesync: (desync) => notes.desyncs.push({ ...desync, time: this.time }),
        onBadSnapshot: ({ message }) => notes.refused.push(message),
        ...listener,
      },
    });
    onTestFinished(() => {
      player.client.confirmed?.dispose();
      player.client.predicted?.dispose();
    });
    return Object.assign(player, notes, { counts });
  }

  /** They join one by one, so that the first has the first seat, and the last starts the match. */
  async gather(optionsOfEach) {
    const players = [];
    for (const options of optionsOfEach) {
      const player = this.join({ startAt: optionsOfEach.length, ...options });
      await this.until(() => player.client.status !== 'connecting');
      players.push(player);
    }
    await this.until(() => this.room.tick > 0);
    return players;
  }
}

/** All of them confirm a tick that is yet to come, with one hash. */
export async function expectAgreement(players) {
  const [{ network }] = players;
  const tick = 10 * Math.ceil(network.room.tick / 10) + 10;
  await network.until(() => players.every(({ client }) => client.tick >= tick), 3);
  const hashes = players.map((player) => player.hashes.get(tick));
  expect(hashes).toEqual(players.map(() => hashes[0] ?? 'a hash'));
}

export async function networkOf(xml, { seed, ...options } = {}) {
  return new TestNetwork(await loadGood(xml, options), { seed });
}

export const positionOf = ({ client }, name) => client.confirmed.report().entities[name].position;
