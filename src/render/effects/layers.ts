/** The effects, in drawing order: what can hide things comes before what only adds light. */
import type { LayerFactory } from '../layer';
import { billboardLayer } from './billboards';
import { boltLayer } from './bolts';
import { burstLayer } from './bursts/layer';
import { dustLayer } from './dust';
import { thrustLayer } from './thrust/layer';
import { trailLayer } from './trails';

export const LAYERS: LayerFactory[] = [
  billboardLayer,
  burstLayer,
  trailLayer,
  thrustLayer,
  boltLayer,
  dustLayer,
];
