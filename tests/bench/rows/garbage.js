import { withContenders } from '../race.js';
import { atMost, result } from '../results.js';
import { belt } from '../scenes.js';
import { scaled } from '../settings.js';

/** So empty that nothing meets. */
const NO_CONTACTS = 1e-9;
/** The smallest object takes 12 bytes, so this is less than one for every hundred bodies. */
const NONE = 0.1;
/** Until V8 has optimised it, code makes garbage of every number. Contacts' code runs seldom. */
const WARM_UP = 3600;
/** Four predictions. */
const STEPS = 960;

/** Two empty belts give the cost of a free body and of the tick itself; the rest is contacts'. */
export async function garbage() {
  const [few, many] = [scaled(10_000), scaled(100_000)];
  const small = await measure(belt(few, NO_CONTACTS));
  const large = await measure(belt(many, NO_CONTACTS));
  const steady = await measure(belt(many));

  const perFreeBody = Math.max(0, large.bytes - small.bytes) / (many - few);
  const forContacts = steady.bytes - large.bytes;
  const title = 'Garbage in a tick';
  return [
    result(`${title}: with no contacts`, large.bytes, ' B'),
    result(`${title}: in the steady belt`, steady.bytes, ' B'),
    result(`${title}: per free body`, perFreeBody, ' B', atMost(NONE)),
    result('Bodies in contact in the steady belt', steady.touching, ''),
    result(`${title}: per body in contact`, forContacts / steady.touching, ' B', atMost(1000)),
  ];
}

/** Counting makes garbage of its own, so a twin does it over the same ticks. */
function measure(xml) {
  const twins = [xml, xml].map((scene) => ['Driftwing', scene]);
  return withContenders(twins, async ([ours, twin]) => {
    await Promise.all([ours, twin].map((each) => each.ask('time', WARM_UP)));
    const bytes = (await ours.ask('garbage', STEPS)) / STEPS;
    for (let step = 0; step < STEPS; step++) await twin.takeTurn(1);
    return { bytes, touching: twin.mean('touching') };
  });
}
