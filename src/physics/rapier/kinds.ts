/** How a snapshot copies the adapter's objects. Rapier's own snapshot restores to the bit. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { kind, type Kinds } from '../object-graph';
import { DynamicProxy } from './dynamic-proxy';
import { LocalSpace } from './local-space';
import { BodyProxy } from './proxy';
import { RapierSolver } from './solver';
import { TurningFrame } from './turning-frame';

export const RAPIER_KINDS: Kinds = {
  RapierSolver: kind(RapierSolver, { omit: ['pipeline'], revive: (solver) => solver.connect() }),
  RapierWorld: kind(RAPIER.World, {
    save: (world) => world.takeSnapshot(),
    create: (bytes) => RAPIER.World.restoreSnapshot(bytes as Uint8Array),
  }),
  LocalSpace: kind(LocalSpace, { create: () => new LocalSpace() }),
  TurningFrame: kind(TurningFrame),
  BodyProxy: kind(BodyProxy, { omit: ['body'], revive: (proxy) => proxy.connect() }),
  DynamicProxy: kind(DynamicProxy, { omit: ['body'], revive: (proxy) => proxy.connect() }),
};
