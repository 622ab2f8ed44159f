import type { Feature } from '../../page/feature';
import { billboardLayer } from './billboards';
import { boltLayer } from './bolts';
import { burstLayer } from './bursts/layer';
import { dustLayer } from './dust';
import { thrustLayer } from './thrust/layer';
import { trailLayer } from './trails';

export default function effects(): Feature {
  // What can hide things is drawn before what only adds light.
  return { layers: [billboardLayer, burstLayer, trailLayer, thrustLayer, boltLayer, dustLayer] };
}
