/** The grid: level, endless, and ten times as fine for each tenth of the camera's distance. */
import { vec3 } from '../../../math/vector';
import type { LayerFactory } from '../../../render/layer';
import type { Viewpoint } from './free-camera';
import fragment from './grid.frag?raw';
import vertex from './grid.vert?raw';

/** The camera is at least this many cells from its focus, and fewer than ten times as many. */
const LEAST_CELLS = 4;
/** In cells: the spacing of the boldest lines, after which the grid repeats. */
const PERIOD = 100;

/** The side of a cell, in metres. */
export function cellOf({ distance }: Viewpoint): number {
  return 10 ** Math.floor(Math.log10(distance / LEAST_CELLS));
}

/** It lies at y = 0, unless the focus is so far from there that it would be out of sight. */
export function gridHeightOf(viewpoint: Viewpoint): number {
  const spacing = PERIOD * cellOf(viewpoint);
  return Math.round(viewpoint.focus[1] / spacing) * spacing;
}

export function gridLayer(viewpoint: Viewpoint, isShown: () => boolean): LayerFactory {
  return (stage) => {
    const grid = stage.add({ vertex, fragment, blend: 'alpha' });
    return {
      update({ camera }) {
        const cell = cellOf(viewpoint);
        const eye = vec3.subtract(vec3.create(), camera.position, [0, gridHeightOf(viewpoint), 0]);
        const [x, y, z] = vec3.scale(eye, eye, 1 / cell);
        grid.visible = isShown();
        Object.assign(grid.uniforms, {
          // The shader has only 32 bits.
          u_Eye: [x % PERIOD, y, z % PERIOD],
          u_FromOrigin: [x, z],
          u_Cell: cell,
          u_Distance: viewpoint.distance / cell,
          u_Coarsening: Math.log10(viewpoint.distance / cell / LEAST_CELLS),
        });
      },
    };
  };
}
