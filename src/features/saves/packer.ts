import type { Save } from '../../simulation/saves/save';
import { writeSave } from '../../simulation/saves/save-file';

type SaveFile = Uint8Array<ArrayBuffer>;

/** Compresses saves in a worker, as a large one takes seconds. */
export class Packer {
  /** Started at once, so that it is there if the connection drops. */
  private worker?: Worker = this.startWorker();
  private readonly jobs = new Map<Save, (file: Promise<SaveFile>) => void>();

  constructor() {
    // A hidden page may be closing, and would not hear from the worker. Nobody sees a hitch there.
    document.addEventListener('visibilitychange', () => document.hidden && this.finishHere());
  }

  pack(save: Save): Promise<SaveFile> {
    const file = new Promise<SaveFile>((resolve, reject) => {
      this.jobs.set(save, resolve);
      if (document.hidden || !this.worker) return this.finishHere();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        port1.close();
        if (typeof data === 'string') reject(new Error(data));
        else resolve(data);
      };
      this.worker.postMessage(save, [port2]);
    });
    return file.finally(() => this.jobs.delete(save));
  }

  private finishHere(): void {
    for (const [save, resolve] of this.jobs) resolve(Promise.resolve(save).then(writeSave));
    this.jobs.clear();
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('./pack-worker.ts', import.meta.url), { type: 'module' });
    // Its script did not arrive.
    worker.addEventListener('error', () => {
      this.worker = undefined;
      this.finishHere();
    });
    return worker;
  }
}
