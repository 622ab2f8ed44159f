/** The row for a battle: pilots, guns and avoidance, against PhysX's belt in the same run. */
import { race, withContenders } from '../race.js';
import { atMost, figure, printTimes, result } from '../results.js';
import { belt } from '../scenes.js';
import { peers, scaled } from '../settings.js';

/** The fight is at its height after a quarter of a minute. */
const LENGTH = { warmUp: 900, steps: 600 };

/** A fifth over proportion, for a deeper BVH and for columns that outgrow the cache. */
const LINEAR = 1.2;

export function fighters() {
  const [few, many] = [scaled(1000), scaled(5000)];
  const entries = [
    ...[battle(few, 0), battle(few, 1), battle(many, 0)].map((xml) => ['Driftwing', xml]),
    ...peers('PhysX').map((name) => [name, belt(scaled(10_000)), { optimisesWasm: true }]),
  ];
  return withContenders(entries, async (contenders) => {
    await race(contenders, LENGTH);
    const [melee, fleets, large, physX] = contenders;
    printTimes('Fighters', contenders, [
      `melee: ${describe(melee)}`,
      `two fleets: ${describe(fleets)}`,
      `melee: ${describe(large)}`,
      `belt of ${figure(scaled(10_000))}`,
    ]);

    const againstPhysX = (what, { median }) =>
      result(`${figure(few)} ${what}: against PhysX's belt`, median / physX.median, '×', atMost(1));
    const growth = large.median / many / (melee.median / few);
    return [
      ...(physX ? [againstPhysX('in a melee', melee), againstPhysX('in two fleets', fleets)] : []),
      result(`${figure(many)} in a melee: time per ship`, growth, '×', atMost(LINEAR)),
    ];
  });
}

/**
 * Two teams of the dogfight's raiders. Each fills a ball, with about 200 m between ships. The
 * balls are `apart` by so many diameters.
 */
export function battle(count, apart, seed = 1) {
  const radius = Math.round(100 * Math.cbrt(count));
  const team = (name, side) => `
    <Scatter count="${Math.ceil(count / 2)}" radius="${radius}" position.x="${side * apart * radius}"
             seed="${2 * seed + (side + 1) / 2}" clearance="20">
      <PhysicsEntity prefab="raider"><Team name="${name}"/></PhysicsEntity>
    </Scatter>`;
  return `<level><Include file="parts/warships.xml"/>${team('red', -1)}${team('blue', 1)}</level>`;
}

/** Shows that they really fight. */
function describe(contender) {
  const [ships, shots, speed] = ['ships', 'shots', 'shipSpeed'].map((count) =>
    figure(contender.mean(count)),
  );
  return `${ships} ships at ${speed} m/s, ${shots} shots`;
}
