import { race, withContenders } from '../race.js';
import { atMost, result } from '../results.js';
import { belt } from '../scenes.js';
import { scaled } from '../settings.js';

/** So empty that nothing meets. */
const NO_CONTACTS = 1e-9;
/** The smallest object takes 12 bytes, so this is less than one for every hundred bodies. */
const NONE = 0.1;
const STEPS = 300;

/** Two empty belts give the cost of a free body and of the tick itself; the rest is contacts'. */
export async function garbage() {
  const [few, many] = [scaled(10_000), scaled(100_000)];
  const small = await measure(belt(few, NO_CONTACTS));
  const large = await measure(belt(many, NO_CONTACTS));
  const steady = await measure(belt(many));

  const perFreeBody = Math.max(0, large.bytes - small.bytes) / (many - few);
  const perLentBody = (steady.bytes - large.bytes) / steady.lent;
  return [
    result('Garbage in a tick: whatever the scene', small.bytes, ' B'),
    result('Garbage in a tick: per free body', perFreeBody, ' B', atMost(NONE)),
    result('Garbage in a tick: per body in the contact solver', perLentBody, ' B', atMost(1000)),
  ];
}

function measure(xml) {
  return withContenders([['Driftwing', xml]], async ([ours]) => {
    await race([ours], { warmUp: 600, steps: STEPS });
    return { bytes: (await ours.ask('garbage', STEPS)) / STEPS, lent: ours.mean('lent') };
  });
}
