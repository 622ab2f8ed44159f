import type { CreateFeature, Feature, PageKey } from './feature';

/** A feature that a key switches on and off. Its code is not downloaded until the first press. */
export function toggledFeature(
  key: Omit<PageKey, 'press'>,
  load: () => Promise<{ default: CreateFeature }>,
): CreateFeature {
  return (game) => {
    let active: Feature | undefined;

    async function toggle(): Promise<void> {
      const create = (await load()).default;
      if (active) {
        game.features.delete(active);
        active.dispose?.();
        active = undefined;
      } else {
        active = create(game);
        game.features.add(active);
        active.start?.(game.flight);
      }
      game.redraw();
    }

    return { keys: [{ ...key, press: () => void toggle() }] };
  };
}
