import { DEFAULT_LAYER } from '../elements/physics-model';
import type { ModelNode } from '../elements/physics-model';
import type { Problems } from '../problems';
import { didYouMean, quote } from '../wording';

/** A collider keeps its layers as the bits of one integer. */
const MAX_LAYERS = 32;
const ALL_LAYERS = -1;

/** Gives each collision layer that a level names a bit. A layer exists once a model is on it. */
export class Layers {
  private readonly bits = new Map([[DEFAULT_LAYER, 1]]);

  constructor(
    models: readonly ModelNode[],
    private readonly problems: Problems,
  ) {
    for (const { values, given } of models) {
      for (const name of values.layers) {
        if (this.bits.has(name)) continue;
        if (this.bits.size === MAX_LAYERS) {
          const message = `layers: ${quote(name)} is over the limit of ${MAX_LAYERS} layers`;
          problems.error(given.get('layers')!, message);
        }
        this.bits.set(name, 1 << this.bits.size);
      }
    }
  }

  masksOf({ values, given }: ModelNode): { layers: number; collidesWith: number } {
    const { layers, collidesWith } = values;
    for (const name of collidesWith?.filter((each) => !this.bits.has(each)) ?? []) {
      const advice = didYouMean(name, this.bits.keys());
      const message = `collidesWith: no model is on a layer named ${quote(name)}${advice}`;
      this.problems.error(given.get('collidesWith')!, message);
    }
    return {
      layers: this.maskOf(layers),
      collidesWith: collidesWith ? this.maskOf(collidesWith) : ALL_LAYERS,
    };
  }

  private maskOf(names: readonly string[]): number {
    return names.reduce((mask, name) => mask | (this.bits.get(name) ?? 0), 0);
  }
}
