/** Draws the predicted path in the scene, where a planet hides the part behind it. */
import { radiusOf } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import type { World } from '../../ecs';
import { toLinear } from '../../math/color';
import { clamp } from '../../math/scalar';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Trajectory } from '../../physics/trajectory';
import { blendedPosition } from '../../render/blended-pose';
import { Rows } from '../../render/gpu/rows';
import type { Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { COLORS } from '../../ui/theme';
import type { Forecaster } from './forecaster';
import fragment from './path.frag?raw';
import vertex from './path.vert?raw';
import { aidsOf } from './settings';

const [CLEAR, FALLING] = [COLORS.accent, COLORS.warn].map((color) =>
  toLinear([16, 8, 0].map((shift) => ((color >> shift) & 255) / 255)),
);

/** It fades in over this many of the ship's radii, so as not to run through the ship. */
const FADE_IN_RADII = 4;
/** Its opacity at the far end, which shows which way the ship goes round. */
const LEAST_OPACITY = 0.35;

/** Where a frame draws the place that a path is measured from. */
export function originOf(world: World, { primary }: Trajectory, blend: number): vec3 {
  return primary === undefined ? vec3.create() : blendedPosition(world, primary, blend);
}

export function createPathLayer(stage: Stage, forecaster: Forecaster): Layer {
  const { world } = stage;
  if (!aidsOf(world).path) return { update() {} };
  const instances = new Rows({ a_From: 4, a_To: 4, a_Color: 3 });
  stage.add({ vertex, fragment, instances, blend: 'alpha' });

  return {
    update({ camera, blend, time }) {
      instances.clear();
      const { ship } = camera;
      if (ship === undefined || !world.has(ship, RigidBody)) return;

      const path = forecaster.pathOf(world, ship);
      const origin = vec3.subtract(vec3.create(), originOf(world, path, blend), camera.position);
      const start = vec3.subtract(
        vec3.create(),
        blendedPosition(world, ship, blend),
        camera.position,
      );
      const ahead = path.points.filter((point) => point.time > time);
      const places = ahead.map(({ position }) => vec3.add(vec3.create(), origin, position));
      const fadeIn = FADE_IN_RADII * radiusOf(world, ship);
      addLine(instances, [start, ...places], path.impact ? FALLING : CLEAR, fadeIn);
    },
  };
}

function addLine(rows: Rows, places: readonly vec3[], color: ReadonlyVec3, fadeIn: number): void {
  const opacityAt = (index: number): number =>
    clamp(vec3.distance(places[index], places[0]) / fadeIn - 0.3 || 0, 0, 1) *
    (1 - ((1 - LEAST_OPACITY) * index) / places.length);
  for (let index = 1; index < places.length; index++) {
    const [from, to] = [places[index - 1], places[index]];
    rows.push(...from, opacityAt(index - 1), ...to, opacityAt(index), ...color);
  }
}
