import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { waitFrames } from '../support/player';

const game = useGame();

const levelWith = (more = '') => `<level>
  <Sky nebula="0"/>
  <PhysicsModel name="ship" mass="2"><Sphere radius="4"/></PhysicsModel>
  <MotorController name="keys">
    <Motor key="W" force.x="10"/>
    <Motor key="E" force.x="80"/>
    <Motor key="A" torque.y="60"/>
  </MotorController>
  <PhysicsEntity name="ship" physicsModel="ship" controller="keys"/>
  ${more}
</level>`;
const NO_ENGINE = '<Sound for="engine" volume="0"/>';

const gun = (offset) => ['ShotFired', offset, { weapon: 'gun' }];
const blast = (offset, radius = 4) => ['Explosion', offset, { radius }];

/** Gives a function that renders the sound of that level, and measures it. */
async function studio(more) {
  game.write('record-sound.js', readFileSync('tests/tools/record-sound.js'));
  game.write('levels/studio.xml', levelWith(more));
  const page = await game.blank();
  return (options) =>
    page.evaluate(
      `import('/record-sound.js').then((it) => it.record('studio', ${JSON.stringify(options)}))`,
    );
}

/** One second of a sine, as a 16-bit WAV file. */
function sineFile(hertz) {
  const rate = 22_050;
  const samples = Int16Array.from(
    { length: rate },
    (_, i) => 9000 * Math.sin((2 * Math.PI * hertz * i) / rate),
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x1_0001, rate, 2 * rate, 0x10_0002);
  const data = Buffer.from(samples.buffer);
  const parts = [
    'RIFF',
    words(36 + data.length),
    'WAVEfmt ',
    format,
    'data',
    words(data.length),
    data,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

browserTest('the engine follows the thrust, and the thrusters the torque', async () => {
  const record = await studio();
  const idle = await record({});
  const gentle = await record({ keys: ['KeyW'] });
  const full = await record({ keys: ['KeyE'] });
  const turning = await record({ keys: ['KeyA'] });

  expect(idle.level).toBeGreaterThan(0.002);
  expect(gentle.level).toBeGreaterThan(2 * idle.level);
  expect(full.level).toBeGreaterThan(1.5 * gentle.level);
  expect(full.pitch).toBeGreaterThan(1.3 * gentle.pitch);
  expect(turning.pitch).toBeGreaterThan(5 * idle.pitch);
});

browserTest('each event has its sound, which comes from where it happened', async () => {
  const record = await studio(NO_ENGINE);
  expect((await record({})).peak).toBe(0);

  const hit = ['ShotHit', [20, 0, 0]];
  const gate = ['GatePassed', [20, 0, 0]];
  const missile = ['ShotFired', [20, 0, 0], { weapon: 'missile' }];
  for (const event of [gun([20, 0, 0]), hit, gate, missile, blast([20, 0, 0])]) {
    const ahead = await record({ events: [event] });
    expect(ahead.peak, event[0]).toBeGreaterThan(0.1);
    expect(ahead.left / ahead.right).toBeCloseTo(1, 0);
  }

  const near = await record({ events: [gun([0, 0, 40])] });
  const far = await record({ events: [gun([0, 0, -500])] });
  expect(near.right).toBeGreaterThan(3 * near.left);
  expect(far.left).toBeGreaterThan(3 * far.right);
  expect(far.level).toBeLessThan(near.level / 6);
  expect(far.pitch).toBeLessThan(near.pitch / 1.5);

  const travelling = { origin: [1e9, 1e9, 1e9], velocity: [0, 0, 30_000] };
  const faraway = await record({ ...travelling, events: [gun([0, 0, 40])] });
  expect(faraway.right / near.right).toBeCloseTo(1, 0);
  expect(faraway.right).toBeGreaterThan(3 * faraway.left);

  const [small, large] = [
    await record({ events: [blast([50, 0, 0])] }),
    await record({ events: [blast([50, 0, 0], 60)] }),
  ];
  expect(large.pitch).toBeLessThan(small.pitch / 1.3);
});

browserTest('a harder crash is louder', async () => {
  const crashAt = async (speed) => {
    const rock = `<PhysicsEntity physicsModel="ship" position="0 0 8.1" velocity="0 0 ${-speed}"/>`;
    return (await studio(NO_ENGINE + rock))({});
  };
  const [nudge, crash] = [await crashAt(1), await crashAt(30)];
  expect(nudge.level).toBeGreaterThan(0);
  expect(crash.level).toBeGreaterThan(4 * nudge.level);
});

browserTest('a thousand sounds take 24 voices, 8 of a kind, and do not clip', async () => {
  const record = await studio(NO_ENGINE);
  const offsets = Array.from({ length: 1000 }, (_, index) => [index / 10, 0, 0]);
  const blasts = await record({ events: offsets.map((offset) => blast(offset)) });
  const kinds = [blast, gun, (offset) => ['ShotHit', offset], (offset) => ['GatePassed', offset]];
  const mixed = await record({ events: offsets.map((offset, index) => kinds[index % 4](offset)) });

  expect([blasts.voices, mixed.voices]).toEqual([8, 24]);
  for (const { level, peak } of [blasts, mixed]) {
    expect(level).toBeGreaterThan(0.1);
    expect(peak).toBeLessThan(0.999);
  }
});

browserTest("a user's file replaces a sound, and one that is no sound is reported", async () => {
  game.write('levels/tone.wav', sineFile(440));
  game.write('levels/broken.wav', 'Not a sound');
  const record = await studio(`${NO_ENGINE}<Sound for="gate" file="tone.wav" pitch="2"/>
    <Sound for="gun" file="broken.wav"/>`);

  const gate = await record({ events: [['GatePassed', [10, 0, 0]]] });
  expect(gate.pitch / 880).toBeCloseTo(1, 1);
  const shot = await record({ events: [gun([10, 0, 0])] });
  expect(shot.problems).toEqual([expect.stringMatching(/^11: .*broken\.wav" is not a sound/)]);
  expect(shot.peak).toBeGreaterThan(0.1);
});

/** Notes the page's audio contexts and the sounds playing in them, and listens to their output. */
function eavesdrop() {
  const { connect } = AudioNode.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  window.taps = [];
  window.playing = new Set();
  AudioNode.prototype.connect = function (target) {
    if (target === this.context.destination && this.context instanceof AudioContext) {
      window.taps.push(connect.call(this, new AnalyserNode(this.context)));
    }
    return connect.call(this, target);
  };
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.context instanceof AudioContext) window.playing.add(this);
    this.addEventListener('ended', () => window.playing.delete(this));
    start.call(this, when);
  };
  window.peak = () => {
    const samples = new Float32Array(2048);
    window.taps[0]?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}

const SMALL = { viewport: { width: 320, height: 240 } };

browserTest('the page starts on a gesture, pauses, restarts cleanly and stays muted', async () => {
  const page = await game.openXml(levelWith(), '&quality=low', { ...SMALL, init: eavesdrop });
  const until = (condition) => page.waitForFunction(condition, undefined, { polling: 50 });

  await page.keyboard.press('KeyW');
  await until('peak() > 0.002');
  await page.keyboard.press('KeyP');
  await until('taps[0].context.state === "suspended"');
  await page.keyboard.press('KeyP');
  await until('taps[0].context.state === "running"');

  for (let restart = 0; restart < 3; restart++) {
    await page.evaluate('window.old = [...playing][0]');
    await page.keyboard.press('Backspace');
    await until('playing.size === 1 && !playing.has(old)');
  }
  expect(await page.evaluate('taps.length')).toBe(1);

  await page.keyboard.press('KeyM');
  await until('peak() < 1e-6');
  await page.reload();
  await until('window.driftwing');
  expect(await page.evaluate('taps.length')).toBe(0);
  await page.keyboard.press('KeyP');
  await page.getByText('Muted').waitFor();
});

browserTest('sound that is refused comes back at a later gesture, with no error', async () => {
  const page = await game.openXml(levelWith(), '&quality=low', { ...SMALL, init: eavesdrop });
  const until = (condition) => page.waitForFunction(condition, undefined, { polling: 50 });
  await page.keyboard.press('KeyW');
  await until('peak() > 0.002');

  // As iOS does when a call comes in.
  await page.evaluate(() => {
    const { context } = window.taps[0];
    window.refusals = 0;
    context.resume = async () => {
      window.refusals++;
      throw new DOMException('Failed to start the audio device', 'InvalidStateError');
    };
    return context.suspend();
  });
  await until('refusals > 0');
  await waitFrames(page, 5);
  expect(await page.evaluate('refusals')).toBe(1);
  expect(await page.getByText('audio device').count()).toBe(0);

  await page.evaluate('delete taps[0].context.resume');
  await page.keyboard.press('KeyW');
  await until('taps[0].context.state === "running" && peak() > 0.002');
});

/** Notes how each of the test's own clips, which are one second long, is started. */
function noteStarts() {
  const { start } = AudioBufferSourceNode.prototype;
  window.starts = [];
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    if (this.context instanceof AudioContext && this.buffer.duration === 1) {
      const note = { source: this, offset, loop: this.loop, hasEnded: false };
      this.addEventListener('ended', () => (note.hasEnded = true));
      window.starts.push(note);
    }
    start.call(this, when, offset);
  };
}

browserTest('music follows the level through a shop, a pause and a rewind', async () => {
  for (const [name, hertz] of Object.entries({ calm: 220, fight: 330, word: 440, coin: 880 })) {
    game.write(`levels/${name}.wav`, sineFile(hertz));
  }
  const story = `${NO_ENGINE}<Music file="calm.wav"/><Sound name="coin" file="coin.wav"/>
    <On event="start">
      <Until test="speed(ship) > 0"/>
      <Elapsed seconds="1"/>
      <Menu><Item text="Buy" stay="true"><Play sound="coin"/></Item><Item text="Leave"/></Menu>
      <Music file="fight.wav" fade="0.2"/>
      <Message text="Go" voice="word.wav" seconds="0.5"/>
    </On>`;
  const page = await game.openXml(levelWith(story), '&quality=low', { ...SMALL, init: noteStarts });
  const until = (condition) => page.waitForFunction(condition, undefined, { polling: 50 });
  const choose = (name) =>
    page.locator('.menus:not(.guarded)').getByRole('button', { name }).click();
  /** The pitch of each clip that has been started, from its samples. */
  const started = () =>
    page.evaluate(() =>
      window.starts.map(({ source, loop }) => {
        const samples = source.buffer.getChannelData(0);
        const rises = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
        return [10 * Math.round(rises / 10), loop];
      }),
    );

  await page.keyboard.press('KeyW');
  await until('starts.length === 1');
  await choose('Buy');
  await until('starts[1]?.hasEnded && starts[0].source.context.state === "running"');
  await choose('Leave');
  await until('starts[0].hasEnded && starts.length === 4');
  expect((await started()).sort()).toEqual([
    [220, true],
    [330, true],
    [440, false],
    [880, false],
  ]);

  await page.keyboard.press('KeyP');
  await until('starts[0].source.context.state === "suspended"');
  await page.getByRole('button', { name: 'Music' }).press('ArrowRight');
  await page.evaluate('driftwing.game.clock.speed = 1e-6; driftwing.game.seek(30)');
  await choose('Resume');
  await until('starts.length === 5');
  expect((await started())[4]).toEqual([220, true]);
  expect(await page.evaluate('starts[4].offset')).toBeCloseTo(0.5, 1);

  await page.reload();
  await until('window.driftwing');
  await page.keyboard.press('KeyP');
  expect(await page.getByRole('button', { name: 'Music' }).textContent()).toContain('90%');
});

browserTest('muting works with storage switched off', async () => {
  const init = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Storage is off', 'SecurityError');
      },
    });
  const page = await game.openXml(levelWith(), '&quality=low&at=0', { ...SMALL, init });
  await page.keyboard.press('KeyM');
  await expect.poll(() => page.getByText('Sound off').count()).toBe(1);
});
