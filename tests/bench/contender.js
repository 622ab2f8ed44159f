/**
 * One engine on one scene, in a process of its own, so that nobody pays for another's garbage or
 * compiled code. It carries out the commands that `race.js` sends.
 */
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { loadBundle } from '../../src/cli/boot/bundle.js';

const bundle = await loadBundle('tests/bench/bundled/index.js');

/** For each engine: what it is given, off the clock, and the function that starts it. */
const ENGINES = {
  Driftwing: async (xml) => [xml, bundle.startDriftwing],
  Rapier: async (xml) => [await bundle.describeScene(xml), bundle.startRapier],
  Jolt: async (xml) => [await bundle.describeScene(xml), (await peer('jolt')).startJolt],
  PhysX: async (xml) => [await bundle.describeScene(xml), (await peer('physx')).startPhysX],
  'Driftwing frames': async (xml) => [await bundle.startFootage(xml), bundle.startOurFrames],
  'three.js': async (xml) => [await bundle.startFootage(xml), (await peer('three')).startThree],
};

let engine;
let bytesBeforeStart;

const COMMANDS = {
  /** Gives the CPU milliseconds that it took. */
  async start({ name, xml, options = {} }) {
    const [scene, start] = await ENGINES[name](xml);
    bytesBeforeStart = bytesInUse();
    const began = cpuMilliseconds();
    engine = await start(scene, options);
    return cpuMilliseconds() - began;
  },

  /** Gives the CPU milliseconds of each step. */
  time: (steps) =>
    Array.from({ length: steps }, () => {
      engine.beforeStep?.();
      const began = cpuMilliseconds();
      engine.step();
      return cpuMilliseconds() - began;
    }),

  /** Gives the contacts, in order: each a pair of bodies, and whether they pushed each other. */
  contacts: (steps) =>
    Array.from({ length: steps }, () => {
      engine.step();
      return engine.newContacts();
    }).flat(),

  /** Gives the bytes that the steps allocate: what the heap grew by, plus what was collected. */
  garbage(steps) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let step = 0; step < steps; step++) engine.step();
    const growth = getHeapStatistics().used_heap_size - before;
    const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
    return profiler
      .stop()
      .statistics.reduce(
        (sum, { beforeGC, afterGC }) => sum + used(beforeGC) - used(afterGC),
        growth,
      );
  },

  memory: () => bytesInUse() - bytesBeforeStart,
  positions: () => engine.positions(),
  census: () => engine.census?.() ?? {},
};

process.on('message', async ({ command, argument }) => {
  process.send({ result: await COMMANDS[command](argument) });
});
process.send({});

function peer(name) {
  return import(`./peers/${name}.js`);
}

/** Of every thread, so the garbage collector's and the compiler's helpers count too. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The heap, typed arrays and WebAssembly's memory. */
function bytesInUse() {
  // The first collection only schedules the freeing of typed arrays.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
