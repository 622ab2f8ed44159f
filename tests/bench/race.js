/** Runs contenders in turns, so that a change in the machine's speed falls on all of them alike. */
import { fork } from 'node:child_process';
import { settings } from './settings.js';

const STEPS_PER_TURN = 20;

/** Left to itself, Node runs WebAssembly unoptimised for hundreds of steps, which wrongs the peers. */
const OPTIMISED_WASM = ['--no-liftoff', '--no-wasm-lazy-compilation'];

export class Contender {
  /** CPU milliseconds: of starting, and of each step that was measured. */
  startTime = 0;
  times = [];
  censuses = [];

  static async start(name, xml, options) {
    const contender = new Contender(name, options);
    await contender.#answer();
    contender.startTime = await contender.ask('start', { name, xml, options });
    return contender;
  }

  constructor(name, { optimisesWasm } = {}) {
    this.name = name;
    const profiling = settings.profile ? ['--cpu-prof', `--cpu-prof-dir=${settings.profile}`] : [];
    this.process = fork(new URL('contender.js', import.meta.url), {
      execArgv: ['--expose-gc', ...(optimisesWasm ? OPTIMISED_WASM : []), ...profiling],
      serialization: 'advanced',
    });
  }

  ask(command, argument) {
    this.process.send({ command, argument });
    return this.#answer();
  }

  async takeTurn(steps) {
    this.times.push(...(await this.ask('time', steps)));
    this.censuses.push(await this.ask('census'));
  }

  /** From 0 to 1: 0.5 is the median step, and 1 the worst. */
  percentile(fraction) {
    return percentile(this.times, fraction);
  }

  get median() {
    return this.percentile(0.5);
  }

  /** Of one of the engine's counts, taken after each turn. */
  mean(count) {
    return this.censuses.reduce((sum, census) => sum + census[count], 0) / this.censuses.length;
  }

  stop() {
    return new Promise((resolve) => this.process.once('exit', resolve).disconnect());
  }

  #answer() {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error(`${this.name} stopped before it had finished`));
      this.process.once('exit', fail).once('message', ({ result }) => {
        this.process.off('exit', fail);
        resolve(result);
      });
    });
  }
}

export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(fraction * values.length) - 1)];
}

/** Starts a contender for each `[name, xml, options]`, lends them to `use`, and stops them. */
export async function withContenders(entries, use) {
  const contenders = [];
  for (const entry of entries) contenders.push(await Contender.start(...entry));
  const result = await use(contenders);
  for (const contender of contenders) await contender.stop();
  return result;
}

export async function race(contenders, { warmUp, steps }) {
  for (const contender of contenders) await contender.ask('time', warmUp);
  for (let done = 0; done < steps * settings.length; done += STEPS_PER_TURN) {
    for (const contender of contenders) await contender.takeTurn(STEPS_PER_TURN);
  }
}
