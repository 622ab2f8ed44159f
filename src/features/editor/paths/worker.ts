/** Makes forecasts away from the frames. It works only on the latest that was asked for. */
import { MeshCache } from '../../../level/build/mesh-cache';
import { loadLevel } from '../../../level/load';
import { declarations } from '../../../simulation/game-setup';
import { Forecast, type ShipPath } from './forecast';

export interface Job {
  readonly path: string;
  /** Those that have changed since the last job. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** One comes when the worker is ready, and at least one for each job. */
export interface Progress {
  readonly paths: readonly ShipPath[];
  readonly seconds: number;
  readonly isDone: boolean;
  readonly failure?: string;
}

/** It reports, and looks for a newer job, this often. */
const SLICE_MILLISECONDS = 100;
/** A heavy level's paths end where this much work has taken them. */
const BUDGET_MILLISECONDS = 15_000;

const NOTHING: Progress = { paths: [], seconds: 0, isDone: true };

const files = new Map<string, Uint8Array>();
const source = { assetsFolder: 'assets', read: async (path: string) => files.get(path) };
const meshCache = new MeshCache();
let latest: Job | undefined;

function report(progress: Progress): void {
  self.postMessage(progress);
}

async function run(job: Job): Promise<void> {
  const { level } = await loadLevel(job.path, { source, declarations, meshCache });
  if (!level) return report(NOTHING);
  const forecast = new Forecast(level);
  try {
    const deadline = performance.now() + BUDGET_MILLISECONDS;
    let isDone = false;
    while (!isDone && job === latest) {
      const sliceEnd = performance.now() + SLICE_MILLISECONDS;
      while (!forecast.isDone && performance.now() < sliceEnd) forecast.tick();
      isDone = forecast.isDone || performance.now() > deadline;
      report({ paths: forecast.paths, seconds: forecast.seconds, isDone });
      await new Promise((resume) => setTimeout(resume));
    }
  } finally {
    forecast.dispose();
  }
}

self.addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  latest = job;
  for (const [path, bytes] of job.files) files.set(path, bytes);
  run(job).catch((error: Error) => report({ ...NOTHING, failure: error.message }));
});
report(NOTHING);
