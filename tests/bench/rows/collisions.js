/** Speed counts only if nothing is missed, so ours and plain Rapier must find the same pairs. */
import { withContenders } from '../race.js';
import { atMost, figure, result } from '../results.js';
import { belt } from '../scenes.js';
import { peers, scaled } from '../settings.js';

const STEPS = 300;

export async function collisions() {
  const count = scaled(10_000);
  const entries = ['Driftwing', ...peers('Rapier')].map((name) => [
    name,
    belt(count),
    { reportsContacts: true },
  ]);
  const [ours, theirs] = await withContenders(entries, (contenders) =>
    Promise.all(contenders.map((contender) => contender.ask('contacts', STEPS))),
  );
  const title = `Belt of ${figure(count)}, 5 s`;
  const found = result(`${title}: pairs that collide`, namesOf(ours).size, '');
  if (!theirs) return [found];

  return [
    found,
    result(`${title}: first hits found by Rapier alone`, countMissing(theirs, ours), '', atMost(0)),
    result(`${title}: first hits found by ours alone`, countMissing(ours, theirs), '', atMost(0)),
  ];
}

function namesOf(pairs) {
  return new Set(pairs.map((pair) => pair.toSorted().join()));
}

/** After its first bounce a body's path differs a little between engines, and so may its next. */
function countMissing(pairs, otherPairs) {
  const touched = new Set();
  const firstHits = pairs.filter((pair) => {
    const isFirst = !pair.some((body) => touched.has(body));
    for (const body of pair) touched.add(body);
    return isFirst;
  });
  const otherNames = namesOf(otherPairs);
  return [...namesOf(firstHits)].filter((name) => !otherNames.has(name)).length;
}
