import type { Gpu } from '../gpu/gpu';
import { Pass } from '../gpu/pass';
import { Rows } from '../instances/rows';
import fragment from './glare.frag?raw';
import vertex from './glare.vert?raw';

/**
 * The sun's rays, then its ghosts in the lens. Each stands on the line from the middle of the
 * screen (0) through the sun (1), and has a radius, in half heights of the screen, and a colour.
 */
const FLARES = [
  [1, 1.1, 1, 0.86, 0.7],
  [0.55, 0.035, 0.1, 0.075, 0.03],
  [0.3, 0.075, 0.015, 0.045, 0.05],
  [-0.25, 0.05, 0.05, 0.035, 0.075],
  [-0.5, 0.12, 0.015, 0.04, 0.055],
  [-0.9, 0.22, 0.035, 0.022, 0.015],
];

/** Run over the finished frame, with `u_Picture` set to its light. */
export function createGlare(gpu: Gpu): Pass {
  const instances = new Rows({ a_Along: 1, a_Radius: 1, a_Color: 3 });
  for (const flare of FLARES) instances.push(...flare);
  return new Pass(gpu, { vertex, fragment, instances, blend: 'alpha' });
}
