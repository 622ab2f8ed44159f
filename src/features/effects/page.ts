import type { Feature } from '../../page/feature';
import { createBeamLayer } from './beams';
import { createBillboardLayer } from './billboards';
import { createBoltLayer } from './bolts';
import { createBurstLayer } from './burst-layer';
import { createDustLayer } from './dust';
import { createRopeLayer } from './ropes';
import { createThrustLayer } from './thrust-layer';
import { createTrailLayer } from './trails';

export default function effects(): Feature {
  return {
    layers: [
      createBillboardLayer,
      createBurstLayer,
      createTrailLayer,
      createThrustLayer,
      createBoltLayer,
      createBeamLayer,
      createRopeLayer,
      createDustLayer,
    ],
  };
}
