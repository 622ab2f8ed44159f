import type { FeatureDefinition } from '../feature';
import { ScriptFailure, withImportDeadline } from './download';
import { IMPORT_FAILURE } from './errors';
import { showFailure } from './failure-screen';
import type { CreateFeature, Feature, PageKey } from './feature';
import type { Game } from './game';

type LoadPage = NonNullable<FeatureDefinition['page']>;

/** Downloads the features' pages together, and then starts them in the order listed. */
export async function loadFeatures(
  game: Game,
  definitions: readonly FeatureDefinition[],
): Promise<void> {
  const factories = await Promise.all(
    definitions.map(({ name, page, toggle }) => {
      if (!page) return undefined;
      return toggle
        ? toggled(toggle, () => withImportDeadline(load(name, page)))
        : load(name, page);
    }),
  );
  for (const create of factories) if (create) game.features.add(create(game));
}

async function load(name: string, page: LoadPage): Promise<CreateFeature> {
  const { default: create } = await page().catch((error) => {
    // On the dev server it is a mistake in the code, and that can say where.
    throw !import.meta.hot && IMPORT_FAILURE.test(error?.message)
      ? new ScriptFailure(error)
      : error;
  });
  if (typeof create === 'function') return create;
  throw new Error(`The page of the feature ${name} must export a function as its default.`);
}

function toggled(
  key: Omit<PageKey, 'press'>,
  loadPage: () => Promise<CreateFeature>,
): CreateFeature {
  return (game) => {
    let active: Feature | undefined;

    async function toggle(): Promise<void> {
      const create = await loadPage();
      const feature = active ?? create(game);
      if (active) {
        game.features.delete(feature);
        feature.dispose?.();
      } else {
        game.features.add(feature);
        feature.start?.(game.flight);
      }
      active = active ? undefined : feature;
      game.redraw();
      if (feature.layers?.length) await game.exclusively(() => game.show(game.flight));
    }

    function explain(error: unknown): void {
      if (!(error instanceof ScriptFailure)) throw error;
      showFailure(game, error, () => location.reload());
    }

    return { keys: [{ ...key, press: () => void toggle().catch(explain) }] };
  };
}
