/** Turns saves into files, away from the frames. */
import { pack } from '../../simulation/packing';
import { withHeader } from '../../simulation/saves/save-header';

self.addEventListener('message', ({ data, ports: [reply] }) => {
  try {
    const file = withHeader(pack(data));
    reply.postMessage(file, [file.buffer]);
  } catch (error) {
    reply.postMessage((error as Error).message);
  }
});
