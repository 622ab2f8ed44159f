/** Speed counts only if nothing is missed, so ours and plain Rapier must find the same pairs. */
import { withContenders } from '../race.js';
import { atMost, figure, result } from '../results.js';
import { belt } from '../scenes.js';
import { peers, scaled } from '../settings.js';

const STEPS = 300;
/** The other engine may find a hit from the last moments just afterwards. */
const GRACE_STEPS = 30;

export async function collisions() {
  const count = scaled(10_000);
  const entries = ['Driftwing', ...peers('Rapier')].map((name) => [
    name,
    belt(count),
    { reportsContacts: true },
  ]);
  const [ours, theirs] = await withContenders(entries, (contenders) =>
    Promise.all(contenders.map(watch)),
  );
  const title = `Belt of ${figure(count)}, 5 s`;
  const found = result(`${title}: first hits`, ours.firstHits.length, '');
  if (!theirs) return [found];

  const countMissed = (finder, other) =>
    finder.firstHits.filter((name) => !other.touched.has(name)).length;
  return [
    found,
    result(`${title}: first hits found by Rapier alone`, countMissed(theirs, ours), '', atMost(0)),
    result(`${title}: first hits found by ours alone`, countMissed(ours, theirs), '', atMost(0)),
  ];
}

async function watch(contender) {
  const contacts = await contender.ask('contacts', STEPS);
  const late = await contender.ask('contacts', GRACE_STEPS);
  return {
    firstHits: firstHitsAmong(contacts).map(nameOf),
    touched: new Set([...contacts, ...late].map(nameOf)),
  };
}

/** After its first bounce a body's path differs a little between engines, and so may its next. */
function firstHitsAmong(contacts) {
  const struck = new Set();
  return contacts.filter(({ pair, isHit }) => {
    if (!isHit) return false;
    const isFirst = !pair.some((body) => struck.has(body));
    for (const body of pair) struck.add(body);
    return isFirst;
  });
}

function nameOf({ pair }) {
  return pair.toSorted().join();
}
