/** Runs in the page: flies a level, renders its sound offline, and measures that. */
import { Mixer } from '/src/features/sound/mixer';
import { loadSoundBank } from '/src/features/sound/sound-bank';
import { Soundscape } from '/src/features/sound/soundscape';
import { SAMPLE_RATE } from '/src/features/sound/synthesizer';
import * as effects from '/src/components/effect-events';
import { holding } from '/src/ecs/input';
import { fetchLevel } from '/src/page/level-library';
import { Flight } from '/src/simulation/flight';

/** A new compressor takes a moment to open up. */
const EVENT_TICK = 15;

let soundsStarted = 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when) {
  soundsStarted++;
  start.call(this, when);
};

/**
 * The listener faces +X from `origin`, and moves at `velocity`. Each of `events` is
 * `[type, offset from the listener, data]`, and happens at `EVENT_TICK`.
 */
export async function record(id, options) {
  const { seconds = 1, keys = [], events = [], origin = [0, 0, 0], velocity = [0, 0, 0] } = options;
  const read = await fetchLevel(id, new AbortController().signal, () => {});
  const flight = new Flight((await read()).level);
  const { world, level } = flight;
  const problems = [];
  const bank = await loadSoundBank(world, level.files, (message, { line }) =>
    problems.push(`${line}: ${message}`),
  );

  const context = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  const mixer = new Mixer(context, 1);
  const soundscape = new Soundscape(mixer.input, world, bank);
  const subject = world.resolve(world.player);
  const listenerAt = (time) => origin.map((part, axis) => part + velocity[axis] * time);

  function playTick() {
    const happened = flight.tick(holding(keys));
    for (const [type, offset, data] of world.tick === EVENT_TICK ? events : []) {
      const position = listenerAt(world.time).map((part, axis) => part + offset[axis]);
      world.emit(effects[type], { entity: world.player, position, velocity, ...data });
    }
    soundscape.afterTick(happened, subject);
    // A frame stands between two ticks.
    const time = world.time - 1 / 120;
    soundscape.update({ position: listenerAt(time), velocity, time, right: [0, 0, 1] }, subject);
  }

  for (let tick = 0; tick < seconds * 60; tick++) {
    context.suspend(tick / 60).then(() => {
      playTick();
      context.resume();
    });
  }
  soundsStarted = 0;
  const rendered = await context.startRendering();
  flight.dispose();
  return {
    ...measure(rendered.getChannelData(0), rendered.getChannelData(1)),
    problems,
    voices: soundsStarted,
  };
}

function measure(left, right) {
  const level = (samples) =>
    Math.sqrt(samples.reduce((sum, each) => sum + each * each, 0) / samples.length);
  const middle = left.map((sample, index) => (sample + right[index]) / 2);
  const slopes = middle.map((sample, index) => sample - (middle[index - 1] ?? 0));
  return {
    left: level(left),
    right: level(right),
    level: level(middle),
    peak: [...left, ...right].reduce((most, each) => Math.max(most, Math.abs(each)), 0),
    // A sine's slope is 2πf times as large as the sine, so this is the spectrum's middle, in Hz.
    pitch: ((level(slopes) / level(middle)) * SAMPLE_RATE) / (2 * Math.PI),
  };
}
