import { setImmediate } from 'node:timers/promises';

/** Soon enough to feel instant, and too seldom to slow a run. */
const LISTEN_MILLISECONDS = 50;

/** Lets a busy loop end in good order when its user, or the reader of its output, has had enough. */
export class Interruption {
  isCtrlC = false;

  private isOutputClosed = false;
  private nextListen = 0;

  /** Node cannot catch Ctrl-C in a controller that never returns, so catch it only with cause. */
  constructor({ catchCtrlC }: { catchCtrlC: boolean }) {
    if (catchCtrlC) process.once('SIGINT', () => (this.isCtrlC = true));
    process.stdout.once('error', () => (this.isOutputClosed = true));
  }

  async hasCome(): Promise<boolean> {
    if (performance.now() >= this.nextListen) {
      await setImmediate();
      this.nextListen = performance.now() + LISTEN_MILLISECONDS;
    }
    return this.isCtrlC || this.isOutputClosed;
  }
}
