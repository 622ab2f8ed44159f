/** The page's side of the forecasts. */
import type { World } from '../../../ecs';
import { takesInput } from '../../../ecs/controller';
import { withDescendants } from '../../../level/elements';
import type { Level } from '../../../level/level';
import type { ShipPath } from './forecast';
import type { Job, Progress } from './worker';

type Files = ReadonlyMap<string, Uint8Array>;

export class Paths {
  /** As far as the latest forecast has come. */
  progress: Progress = { paths: [], seconds: 0, isDone: true };
  /** Those of the last forecast to finish, which are shown faintly until this one has. */
  earlier: readonly ShipPath[] = [];

  private worker?: Worker;
  private readonly sent = new Map<string, Uint8Array>();
  private wanted?: () => Files;
  /** True until the worker has answered, so that a drag cannot restart it before it shows anything. */
  private isWaiting = false;
  private dueAt = 0;
  private timer?: number;

  constructor(
    private readonly path: string,
    private readonly onChange: () => void,
  ) {}

  /** Takes the place of any forecast that has been asked for. `files` is called when its turn comes. */
  request(files: () => Files, delayMilliseconds = 0): void {
    this.dueAt = performance.now() + delayMilliseconds;
    this.wanted = files;
    this.worker ??= this.startWorker();
    this.schedule();
  }

  /** Also ends a forecast that a controller has hung. */
  stop(): void {
    this.worker?.terminate();
    this.worker = this.wanted = undefined;
    this.sent.clear();
    this.progress = { paths: [], seconds: 0, isDone: true };
    this.earlier = [];
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const take = (progress: Progress): void => {
      if (progress.isDone) this.earlier = progress.paths;
      this.progress = progress;
      this.isWaiting = false;
      this.schedule();
      this.onChange();
    };
    worker.addEventListener('message', ({ data }) => take(data));
    worker.addEventListener('error', (event) => {
      // Otherwise it would count as an error of the page.
      event.preventDefault();
      this.stop();
      this.progress = { ...this.progress, failure: event.message ?? 'the worker did not load' };
    });
    this.isWaiting = true;
    return worker;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.send(), this.dueAt - performance.now());
  }

  private send(): void {
    if (!this.wanted || this.isWaiting) return;
    const files = new Map(
      [...this.wanted()].filter(([path, bytes]) => this.sent.get(path) !== bytes),
    );
    for (const [path, bytes] of files) this.sent.set(path, bytes);
    this.worker!.postMessage({ path: this.path, files } satisfies Job);
    this.wanted = undefined;
    this.isWaiting = true;
  }
}

/** False if no ship can ever have a pilot, which spares a forecast of a whole belt of rocks. */
export function mayHavePilots(world: World, level: Level): boolean {
  return (
    world.controllers.all.some(({ controller }) => !takesInput(controller)) ||
    withDescendants(level.elements).some(
      ({ declaration }) =>
        declaration.tag === 'Mission' || (declaration.type === 'element' && declaration.spawns),
    )
  );
}
