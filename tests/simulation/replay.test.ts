import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RigidBody } from '../../src/components/rigid-body';
import { Random } from '../../src/math/random';
import { quat, vec3 } from '../../src/math/vector';
import { Flight } from '../../src/simulation/flight';
import { Playback } from '../../src/simulation/replay/playback';
import { readRecording, writeRecording } from '../../src/simulation/replay/recording';
import { startFlight } from '../support/flight';

const xml = (lift = 3) => `<level name="Test">
  <PhysicsModel name="m"/>
  <MotorController name="keys">
    <Motor key="W" force="9 0 0"/><Motor key="MouseMoveLeft" torque="0 0.01 0"/><Motor key="R" force="0 ${lift} 0"/>
  </MotorController>
  <PhysicsEntity name="ship" physicsModel="m" controller="keys"/>
  <PhysicsEntity name="rock" physicsModel="m" position="6 0.5 0"/>
</level>`;

const load = async (text) => (await startFlight(text)).level;

/** Four seconds of keys, a stick and an edit. R is first pressed in tick 151. */
function flyByHand(level) {
  const flight = new Flight(level);
  const random = new Random(1);
  const edit = {
    entity: flight.world.find('ship'),
    tag: 'RigidBody',
    index: 0,
    field: 'mass',
    value: '2',
  };
  for (let tick = 1; tick <= 240; tick++) {
    const controls = { MouseMoveLeft: Math.floor(random.between(0, 256)) };
    if (tick % 50 < 30) controls.KeyW = 255;
    if (tick > 150) controls.KeyR = 255;
    flight.tick({ controls, edits: tick === 100 ? [edit] : [] });
  }
  return flight;
}

function playToEnd(playback) {
  while (!playback.isDone) playback.step();
  return playback;
}

test('a saved flight replays to the same report, and records itself again', async () => {
  const level = await load(xml());
  const flight = flyByHand(level);
  const playback = playToEnd(
    new Playback(level, readRecording(writeRecording(flight.recording()))),
  );

  expect(flight.report().events.map(({ type }) => type)).toContain('collision');
  expect(playback.flight.report()).toEqual(flight.report());
  expect(playback.flight.world.get(playback.flight.world.find('ship'), RigidBody).mass).toBe(2);
  expect(playback.flight.recording()).toEqual(flight.recording());
  expect(playback.notice).toBeUndefined();
});

test('a changed level is named, with the first tick seen to differ', async () => {
  const recording = flyByHand(await load(xml())).recording();
  const playback = new Playback(await load(xml(4)), recording);
  expect(playback.notice).toMatch(/level has changed/);
  // The motor's force is itself state, so the very first check sees it.
  expect(playToEnd(playback).notice).toMatch(/level has changed.*tick 1 /);
});

test('a difference under the same level is laid to the code', async () => {
  const level = await load(xml());
  const playback = new Playback(level, flyByHand(level).recording());
  while (playback.flight.world.tick < 70) playback.step();
  playback.flight.world.random.next();
  // Hashes are kept once a second, from tick 1.
  expect(playToEnd(playback).notice).toMatch(/code has changed.*tick 121 /);
});

test('other line ends are no change to a level', async () => {
  const recording = flyByHand(await load(xml())).recording();
  const playback = new Playback(await load(xml().replaceAll('\n', '\r\n')), recording);
  expect(playToEnd(playback).notice).toBeUndefined();
});

test('a file that an editor has re-indented and marked still opens', async () => {
  const recording = flyByHand(await load(xml())).recording();
  const pretty = JSON.stringify(JSON.parse(writeRecording(recording)), null, 2);
  expect(readRecording(`\ufeff${pretty.replaceAll('\n', '\r\n')}`)).toEqual(recording);
});

test('foreign, newer, cut and altered files each get their own error', async () => {
  const text = writeRecording(flyByHand(await load(xml())).recording());
  expect(() => readRecording('<level/>')).toThrow(/not a recording of a flight/);
  expect(() => readRecording(text.replace('"version":2', '"version":3'))).toThrow(/newer/);
  expect(() => readRecording(text.slice(0, 300))).toThrow(/damaged/);
  expect(() => readRecording(text.replace('"ticks":240', '"ticks":-1'))).toThrow(
    /damaged at "ticks"/,
  );

  fc.assert(
    fc.property(fc.nat(text.length - 2), fc.constantFrom(...'07x"[,'), (index, character) => {
      fc.pre(text[index] !== character);
      const altered = text.slice(0, index) + character + text.slice(index + 1);
      expect(() => readRecording(altered)).toThrow(/recording/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a recording in format 1 opens, and flies its inputs', async () => {
  const recording = readRecording(readFileSync('tests/simulation/format-1.flight.json', 'utf8'));
  const { ship } = playToEnd(new Playback(await load(xml()), recording)).flight.report().entities;
  // It holds R for 2 s: 3 N on 1 kg, from the second tick on.
  expect(ship.velocity[1]).toBeCloseTo(3 * (2 - 1 / 60), 9);
});

test('a rewound flight is one that never went further', async () => {
  const level = await load(xml());
  const [rewound, straight] = [new Flight(level), new Flight(level)];
  const fly = (flight, ticks, controls) => {
    for (let tick = 0; tick < ticks; tick++) flight.tick({ controls });
  };
  fly(rewound, 10, { KeyW: 255 });
  const early = rewound.snapshot();
  fly(rewound, 200, { KeyW: 255 });
  const [late, lateRecording] = [rewound.snapshot(), rewound.recording()];
  expect(rewound.report().events).not.toEqual([]);

  rewound.restore(early);
  fly(straight, 10, { KeyW: 255 });
  for (const flight of [rewound, straight]) fly(flight, 70, { KeyR: 255 });
  expect(rewound.report()).toEqual(straight.report());
  expect(rewound.recording()).toEqual(straight.recording());

  rewound.restore(late);
  expect(rewound.recording()).toEqual(lateRecording);
});

test('a playback seeks back and on, with the keys that were held', async () => {
  const flight = flyByHand(await load(xml()));
  const playback = new Playback(flight.level, flight.recording());
  const snapshots = [20, 170].map((tick) => {
    while (playback.tick < tick) playback.step();
    return playback.snapshot();
  });
  for (const snapshot of snapshots) {
    playback.restore(snapshot);
    expect(playToEnd(playback).flight.report()).toEqual(flight.report());
  }
  expect(playback.notice).toBeUndefined();
});

describe('a replay that differs', () => {
  /** A climb under thrust while turning, and where the ship was after each tick. */
  async function climb() {
    const flight = new Flight(await load(xml()));
    const poses = Array.from({ length: 600 }, () => {
      flight.tick({ controls: { KeyR: 255, MouseMoveLeft: 255 } });
      return flight.report().entities.ship;
    });
    return { poses, recording: readRecording(writeRecording(flight.recording())) };
  }

  test.each([
    ['has other thrust', xml(30)],
    ['has lost the ship', xml().replace(/<PhysicsEntity name="ship".*/, '')],
  ])('shows the flight as it was flown, though the level %s', async (_, changed) => {
    const { poses, recording } = await climb();
    const playback = new Playback(await load(changed), recording, { followsPaths: true });
    while (playback.tick < 70) playback.step();
    for (const { position, rotation } of poses.slice(70)) {
      playback.step();
      const { ship } = playback.flight.report().entities;
      expect(vec3.distance(ship.position, position)).toBeLessThan(0.02);
      expect(Math.abs(quat.dot(ship.rotation, rotation))).toBeCloseTo(1, 5);
    }
    expect(playback.notice).toMatch(/as they were flown/);
  });

  test('pays under 100 bytes a second for a ship', async () => {
    expect((await climb()).recording.paths!.length).toBeLessThan(1000);
  });
});

describe('an edit in a recording', () => {
  const rock = (y) => `<PhysicsEntity physicsModel="m" position="0 ${y} 0"/>`;
  const text = (mass, more = '') =>
    `<level><PhysicsModel name="m" mass="${mass}"/>${more}<PhysicsEntity name="ship" physicsModel="m"/>${rock(9)}</level>`;

  /** Gives each body's mass and drag after the edits are replayed in another level. */
  async function replayIn(changed, isRefly) {
    const flight = new Flight(await load(text(1)));
    const edit = (entity, field, value) => ({ entity, tag: 'RigidBody', index: 0, field, value });
    flight.tick({
      controls: {},
      edits: [edit(1, 'mass', '2'), edit(1, 'drag', '3'), edit(2, 'drag', '4')],
    });
    const options = isRefly ? { editedFrom: flight.level } : {};
    const { world } = playToEnd(
      new Playback(await load(changed), flight.recording(), options),
    ).flight;
    return Array.from(world.query(RigidBody), (id) => world.get(id, RigidBody)).map(
      ({ mass, drag }) => [mass, drag],
    );
  }

  test('finds its entity when ids have shifted', async () => {
    expect(await replayIn(text(1, rock(-9)), false)).toEqual([
      [1, 0],
      [2, 3],
      [1, 4],
    ]);
  });

  test('gives way to a number that has just been saved in the level', async () => {
    expect(await replayIn(text(7), true)).toEqual([
      [7, 3],
      [7, 4],
    ]);
  });
});
