import { loadBundle } from '../../../src/cli/boot/bundle.js';
import { percentile } from '../race.js';
import { atMost, figure, printTable, result } from '../results.js';
import { belt, beltRadius } from '../scenes.js';
import { scaled, settings } from '../settings.js';

const PLAYERS = 16;

/** Armed fighters, in a ring inside the belt. */
function beltWithSeats(count) {
  const radius = 0.5 * beltRadius(count);
  const seats = Array.from({ length: PLAYERS }, (_, seat) => {
    const angle = (2 * Math.PI * seat) / PLAYERS;
    const position = [Math.cos(angle), 0, Math.sin(angle)].map((part) => Math.round(radius * part));
    return `
      <PhysicsEntity name="p${seat}" physicsModel="ship" controller="flight weapons"
                     position="${position.join(' ')}"><Gun rate="6" speed="600" range="600"/></PhysicsEntity>
      <Player entity="p${seat}"/>`;
  });
  const company = `
    <PhysicsModel name="ship" mass="1000"><Capsule radius="1" height="4"/></PhysicsModel>
    <FlightController name="flight" maxForce="50000" maxTorque="30000" maxSpeed="30" turnRate="70"/>
    <WeaponController name="weapons"/>${seats.join('')}`;
  return belt(count, undefined, company);
}

/** Ten minutes of a full room on the simulated network, and then a latecomer. */
export async function online() {
  const { playMatch } = await loadBundle('tests/bench/bundled/online.js');
  const count = scaled(2000);
  const seconds = Math.ceil(600 * settings.length);
  const match = await playMatch(beltWithSeats(count), PLAYERS, seconds);

  const title = `${PLAYERS} players among ${figure(count)}`;
  const spread = (values) => [0.5, 0.95, 0.99, 1].map((share) => figure(percentile(values, share)));
  printTable(
    [`${title}, for ${seconds} s`, 'Median', '95%', '99%', 'Worst'],
    [
      ['A plain tick, ms', ...spread(match.ticks)],
      [`A rollback, of ${figure(match.rollbacks.length)}, ms`, ...spread(match.rollbacks)],
      ['Its frame, with the new ticks and the checks, ms', ...spread(match.frames)],
      [`Ticks predicted, at an input delay of ${match.inputDelay}`, ...spread(match.depths)],
    ],
  );
  const inTicks = (times, share) => percentile(times, share) / percentile(match.ticks, 0.5);
  return [
    result(`${title}: desyncs`, match.desyncs, '', atMost(0)),
    result(`${title}: stalled frames`, match.stalls, '', atMost(0)),
    result(`${title}: a rollback, median`, inTicks(match.rollbacks, 0.5), ' ticks', atMost(15)),
    result(`${title}: a rollback, 95%`, inTicks(match.rollbacks, 0.95), ' ticks', atMost(15)),
    result(`${title}: its whole frame, median`, inTicks(match.frames, 0.5), ' ticks', atMost(15)),
    result(`${title}: traffic for one`, match.bytesPerSecond / 1000, ' kB/s', atMost(10)),
    result(`${title}: joining late`, match.joinBytes / 1000, ' kB', atMost(400)),
  ];
}
