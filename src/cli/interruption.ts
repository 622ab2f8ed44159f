import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

/** Soon enough to feel instant, and too seldom to slow a run. */
const LISTEN_MILLISECONDS = 50;

/** A shell reports a command that a signal ended as this plus the signal's number. */
const EXIT_BY_SIGNAL = 128;

/** Lets a busy loop end in good order when it is told to, or when nobody is left to see its work. */
export class Interruption {
  /** Set once a signal has come. */
  exitCode?: number;

  private isUnread = false;
  private nextListen = 0;

  constructor({ hasOutputs }: { hasOutputs: boolean }) {
    if (!hasOutputs) process.stdout.once('error', () => (this.isUnread = true));
    // Node cannot act on a signal in a controller that never returns, so catch them only with cause.
    // A closing terminal or `npx` may send one twice, and the second must not end the writing.
    for (const signal of hasOutputs ? (['SIGINT', 'SIGTERM', 'SIGHUP'] as const) : []) {
      process.on(signal, () => (this.exitCode ??= EXIT_BY_SIGNAL + constants.signals[signal]));
    }
  }

  async hasCome(): Promise<boolean> {
    if (performance.now() >= this.nextListen) {
      await setImmediate();
      this.nextListen = performance.now() + LISTEN_MILLISECONDS;
    }
    return this.exitCode !== undefined || this.isUnread;
  }
}
