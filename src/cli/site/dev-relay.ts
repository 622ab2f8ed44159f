/** The relay inside the dev server, at the page's own origin. It starts when it is first asked for. */
import type { ViteDevServer } from 'vite';
import { startRelay, type Relay } from '../../features/online/colyseus/relay';
import { RELAY_ADDRESS } from '../../page/level-addresses';
import { describeError } from '../boot/errors.js';
import { loadRelayPackages } from '../online-packages';

export function serveRelay(
  { middlewares, httpServer, config }: ViteDevServer,
  currentCode: () => Promise<{ isOnline(): boolean }>,
): void {
  let relay: Promise<Relay> | undefined;

  middlewares.use(`/${RELAY_ADDRESS}/matchmake`, async (request, response, next) => {
    if (!(await currentCode()).isOnline()) return next();
    try {
      request.url = request.originalUrl;
      (await (relay ??= startRelay(loadRelayPackages()))).answer(request, response);
    } catch (error) {
      config.logger.error(describeError(error));
      response.writeHead(503).end();
    }
  });
  httpServer?.on('upgrade', async (request, socket, head) => {
    if (!request.url?.startsWith(`/${RELAY_ADDRESS}/`)) return;
    if (relay) (await relay).upgrade(request, socket, head);
    else socket.destroy();
  });
  httpServer?.once('close', async () => (await relay)?.close());
}
