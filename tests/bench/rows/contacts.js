/** The rows for contacts that are hard: a heavy load, curved ground and a vast mesh. */
import { BELT_COUNT } from '../belts.js';
import { percentile, race, withContenders } from '../race.js';
import { atMost, figure, printTable, result } from '../results.js';
import * as scenes from '../scenes.js';
import { peers, scaled, settings } from '../settings.js';

/** These scenes are over too soon for a warm-up, so each is played this often from its start. */
const PLAYS = Math.max(2, Math.round(9 * settings.length));
const OPTIONS = { optimisesWasm: true, sleeps: true };

export async function freighter() {
  const title = 'The freighter settling on 24 crates';
  return againstRapier(title, await replay(title, scenes.freighterOnCrates(), 120));
}

/** Five seconds in which they fall over and settle, and then ten in which they lie. */
export async function planet() {
  const count = scaled(200);
  const title = `${figure(count)} bodies on a planet`;
  const plays = await replay(title, scenes.onPlanet(count), 900);
  const during = (from, to) =>
    plays.map((each) => ({ cold: each.cold.slice(from, to), warm: each.warm.slice(from, to) }));
  return [
    ...againstRapier(`${title}, settling`, during(0, 300), null),
    ...againstRapier(`${title}, lying`, during(300, 900)),
  ];
}

export async function skim() {
  const title = 'Skimming 100,000 triangles at 20 km/s';
  const [{ cold, warm }] = await replay(title, scenes.skimming(), 120, []);
  const belt = await withContenders([['Driftwing', scenes.belt(BELT_COUNT)]], async ([unit]) => {
    await race([unit], { warmUp: 600, steps: 200 });
    return unit.median;
  });
  return [
    result(`${title}: worst tick`, worst(warm) / belt, ' belts', atMost(20)),
    result(`${title}: worst tick, cold`, worst(cold) / belt, ' belts'),
  ];
}

function againstRapier(title, [ours, rapier], target = atMost(2)) {
  if (!rapier) return [];
  return Object.entries({ total, 'worst tick': worst }).flatMap(([name, measure]) => {
    const what = `${title}: ${name} against Rapier`;
    return [
      result(what, measure(ours.warm) / measure(rapier.warm), '×', target),
      result(`${what}, cold`, measure(ours.cold) / measure(rapier.cold), '×'),
    ];
  });
}

/**
 * Gives each engine's time for every step: `cold` in the first play, which includes compiling its
 * code, and `warm` as the median of the later ones.
 */
function replay(title, xml, steps, others = peers('Rapier')) {
  const entries = ['Driftwing', ...others].map((name) => [name, xml, OPTIONS]);
  return withContenders(entries, async (contenders) => {
    const plays = contenders.map(() => []);
    for (let play = 0; play < PLAYS; play++) {
      for (const [index, contender] of contenders.entries()) {
        if (play > 0) await contender.ask('start', { name: contender.name, xml, options: OPTIONS });
        plays[index].push(await contender.ask('time', steps));
      }
    }
    const times = plays.map(([cold, ...later]) => {
      const timesOf = (step) => later.map((each) => each[step]);
      return { cold, warm: cold.map((_, step) => percentile(timesOf(step), 0.5)) };
    });
    const censuses = await Promise.all(contenders.map((each) => each.ask('census')));
    printTable(
      [`${title}: CPU ms, ${steps} steps`, 'Total', 'Worst', 'Cold total', 'Cold worst', 'Asleep'],
      times.map(({ cold, warm }, index) => [
        contenders[index].name,
        ...[total(warm), worst(warm), total(cold), worst(cold)].map(figure),
        figure(censuses[index].asleep ?? 0),
      ]),
    );
    return times;
  });
}

function total(times) {
  return times.reduce((sum, time) => sum + time);
}

function worst(times) {
  return percentile(times, 1);
}
