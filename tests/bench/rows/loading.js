import { percentile, withContenders } from '../race.js';
import { atMost, figure, printTable, result } from '../results.js';
import { belt } from '../scenes.js';
import { peers, scaled } from '../settings.js';

const ATTEMPTS = 3;

/** Ours goes from XML to a simulation, placing the bodies too. Rapier is handed them ready placed. */
export async function load() {
  const count = scaled(100_000);
  const runs = ['Driftwing', ...peers('Rapier')].map((name) => ({ name, loads: [], steps: [] }));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    for (const { name, loads, steps } of runs) {
      await withContenders([[name, belt(count)]], async ([contender]) => {
        loads.push(contender.startTime);
        steps.push(...(await contender.ask('time', 1)));
      });
    }
  }

  const title = `Loading ${figure(count)}`;
  const median = (times) => percentile(times, 0.5);
  printTable(
    [`${title}: CPU ms, from cold`, 'Loading', 'First step'],
    runs.map(({ name, loads, steps }) => [name, figure(median(loads)), figure(median(steps))]),
  );
  const [ours, ...others] = runs;
  return others.map(({ name, loads }) =>
    result(`${title}: time against ${name}`, median(ours.loads) / median(loads), '×', atMost(1)),
  );
}
