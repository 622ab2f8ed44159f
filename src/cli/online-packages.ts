/** Colyseus is an optional peer: a game installs it only if it is played online. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { RelayPackages } from '../features/online/colyseus/relay';
import { game } from '../simulation/game-setup';
import { engineRoot, gameRoot, isPackage, readPackage } from './boot/folders.js';

interface Packages {
  'colyseus.js': typeof import('colyseus.js');
  '@colyseus/core': typeof import('@colyseus/core');
  '@colyseus/ws-transport': typeof import('@colyseus/ws-transport');
  '@colyseus/redis-presence': typeof import('@colyseus/redis-presence');
  '@colyseus/redis-driver': typeof import('@colyseus/redis-driver');
}

const fromGame = createRequire(join(gameRoot, 'package.json'));

const ONLINE_PACKAGES = ['colyseus.js', '@colyseus/core', '@colyseus/ws-transport'];
const REDIS_PACKAGES = ['@colyseus/redis-presence', '@colyseus/redis-driver'];

/** True if `src/game.ts` lists the feature. */
export function isOnline(): boolean {
  return game.features.some(({ name }) => name === 'online');
}

/** Loads it from the game's folder as the command runs, so that the bundle needs none of them. */
export function loadPackage<Name extends keyof Packages>(name: Name): Packages[Name] {
  refuseIfMissing(REDIS_PACKAGES.includes(name) ? REDIS_PACKAGES : ONLINE_PACKAGES);
  return fromGame(name);
}

/**
 * Vite would take a missing optional peer for an empty module, and build a site that fails. The
 * installed command by itself has the sample game's features, but must play a level without them.
 */
export function checkOnlinePackages(): void {
  if (isOnline() && !isPackage(gameRoot)) refuseIfMissing(ONLINE_PACKAGES);
}

function refuseIfMissing(names: readonly string[]): void {
  const { peerDependencies = {} } = readPackage(engineRoot);
  try {
    for (const name of names) fromGame.resolve(name);
  } catch (cause) {
    const wanted = names.map((name) => `${name}@${/\d+\.\d+/.exec(peerDependencies[name])}`);
    const advice = `in the game's folder, run "npm install ${wanted.join(' ')}", and start again`;
    throw new Error(`online play needs Colyseus; ${advice}`, { cause });
  }
}

export function loadRelayPackages(): RelayPackages {
  return { ...loadPackage('@colyseus/core'), ...loadPackage('@colyseus/ws-transport') };
}
