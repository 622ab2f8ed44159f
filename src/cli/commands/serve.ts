import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { startRelay, type Sharing } from '../../features/online/colyseus/relay';
import { readArguments, readWholeNumber, UsageError, type Command } from '../command';
import { loadPackage, loadRelayPackages } from '../online-packages';

const OPTIONS = {
  port: { type: 'string', default: '2567' },
  host: { type: 'string', default: '127.0.0.1' },
  redis: { type: 'string' },
  public: { type: 'string' },
} as const;

const ALL_ADDRESSES = ['0.0.0.0', '::'];

/** Redis gets this long to answer at the start, and the rooms this long to close at the end. */
const PATIENCE_MILLISECONDS = 5000;

export const serve: Command = {
  usage: '[--port N] [--host H] [--redis URL] [--public HOST:PORT]',
  summary: 'Runs the relay for online play. Processes with the same --redis share their rooms.',
  async run(args) {
    const { values } = readArguments(args, '', OPTIONS);
    const { host, redis } = values;
    const port = readWholeNumber('port', values.port, 0, 65535);
    if (!host) throw new UsageError('--host needs a name or an address');
    if (redis !== undefined && !/^rediss?:\/\//.test(redis))
      throw new UsageError('--redis takes an address such as redis://127.0.0.1:6379');
    if (redis && !values.public && ALL_ADDRESSES.includes(host))
      throw new UsageError(
        `with --host ${host}, --public must say where players reach this process`,
      );

    const packages = loadRelayPackages();
    const shared = redis === undefined ? undefined : await connectToRedis(redis);
    const server = createServer().listen(port, host);
    await once(server, 'listening');

    const address = `${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
    const publicAddress = values.public?.replace(/^\w+:\/\/|\/$/g, '') ?? (shared && address);
    const starting = startRelay(packages, { ...shared, publicAddress });
    server.on('request', async (request, response) => (await starting).answer(request, response));
    server.on('upgrade', async (...upgrade) => (await starting).upgrade(...upgrade));
    const relay = await starting;
    console.log(`ws://${address}`);

    await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    // Other processes must learn that these rooms are gone.
    setTimeout(() => process.exit(0), PATIENCE_MILLISECONDS);
    await relay.close();
    return process.exit(0);
  },
};

async function connectToRedis(url: string): Promise<Sharing> {
  const presence = new (loadPackage('@colyseus/redis-presence').RedisPresence)(url);
  const driver = new (loadPackage('@colyseus/redis-driver').RedisDriver)(url);
  // The address may hold a password.
  const name = `Redis at ${URL.canParse(url) ? new URL(url).host : 'that address'}`;
  const { pub, sub } = presence as unknown as Record<string, NodeJS.EventEmitter>;
  const { _client: listings } = driver as unknown as Record<string, NodeJS.EventEmitter>;
  for (const client of [pub, sub, listings]) client.on('error', () => {});

  try {
    await once(pub, 'ready', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  } catch (cause) {
    throw new Error(`${name} cannot be reached: ${(cause as Error).message}`, { cause });
  }
  // The clients connect again by themselves. Matches need no Redis, and go on meanwhile.
  pub.on('error', ({ message }) => console.error(`driftwing: ${name}: ${message}`));
  process.on('unhandledRejection', (error) => console.error(`driftwing: ${name}: ${error}`));
  return { presence, driver };
}
