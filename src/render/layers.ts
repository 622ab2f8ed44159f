import type { LayerFactory } from './layer';
import { createPlanetLayer } from './planets/planet-layer';
import { createSkyLayer } from './sky/sky-layer';
import { createSunLayer } from './sky/sun-layer';
import { createFloorLayer } from './surfaces/floor-layer';
import { createLightLayer } from './surfaces/light-layer';
import { createMeshLayer } from './surfaces/mesh-layer';

// Found by glob, so that deleting the folder is all it takes to remove the effects.
const effects = import.meta.glob<LayerFactory[]>('./effects/layers.ts', {
  eager: true,
  import: 'LAYERS',
});

/** Everything that the scene shows. */
export const LAYERS: readonly LayerFactory[] = [
  createSkyLayer,
  createSunLayer,
  createPlanetLayer,
  createLightLayer,
  createMeshLayer,
  createFloorLayer,
  ...Object.values(effects).flat(),
];
