import { Planet } from '../../components/planet';
import { Transform } from '../../components/transform';
import type { Layer } from '../layer';
import type { Stage } from '../stage';
import { PlanetView } from './planet-view';

/** Draws the planets, and tells surfaces which of them shades and lights the scene. */
export function createPlanetLayer(stage: Stage): Layer {
  const { world, gpu } = stage;
  const views = new Map<string, PlanetView>();

  function livingViews(): PlanetView[] {
    return Array.from(world.query(Planet, Transform), (entity) => {
      // A view reads its other settings each frame, but these two are baked in.
      const { kind, seed } = world.get(entity, Planet);
      const key = `${entity} ${kind} ${seed}`;
      if (!views.has(key)) views.set(key, new PlanetView(stage, entity));
      return views.get(key)!;
    });
  }

  // Bakes them while the level is loading, not in its first frame.
  livingViews();

  return {
    update(frame) {
      for (const view of views.values()) view.hide();
      const living = livingViews();
      for (const view of living) view.update(frame);

      const largest = living.sort((a, b) => a.apparentSize - b.apparentSize).at(-1);
      gpu.uniforms.u_NearestPlanet = largest ? [...largest.center, largest.radius] : [0, 0, 0, 0];
      if (largest) gpu.uniforms.u_PlanetShine = largest.shine;
    },
  };
}
