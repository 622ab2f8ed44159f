import { join, normalize } from 'pathe';
import type { ViteDevServer } from 'vite';
import { isInstalledCopy, projectRoot } from '../boot/project.js';
import { loadEngine } from './engine.ts';
import type { Engine } from './engine.ts';

/** Keeps the dev server's copy of the engine, and the level schema, in step with the sources. */
export class LiveEngine {
  /** The newest version that loads. */
  current: Promise<Engine> = loadAndRefreshSchema();
  private failure: Error | undefined;

  constructor(private readonly server: ViteDevServer) {
    server.watcher.on('all', (_, path) => {
      if (!normalize(path).startsWith(join(projectRoot, 'src/'))) return;
      this.current = this.current.then((lastGood) => this.reload(lastGood));
    });
    // The page reloads on the same change, and would miss a message sent meanwhile.
    server.ws.on('connection', () => this.showFailure());
  }

  private async reload(lastGood: Engine): Promise<Engine> {
    try {
      const engine = await loadAndRefreshSchema();
      this.failure = undefined;
      return engine;
    } catch (error) {
      this.failure = error as Error;
      this.server.config.logger.error(this.failure.message);
      this.showFailure();
      return lastGood;
    }
  }

  private showFailure(): void {
    if (!this.failure) return;
    this.server.ws.send({ type: 'error', err: { message: this.failure.message, stack: '' } });
  }
}

async function loadAndRefreshSchema(): Promise<Engine> {
  const engine = await loadEngine();
  if (!isInstalledCopy) await engine.refreshSchema();
  return engine;
}
