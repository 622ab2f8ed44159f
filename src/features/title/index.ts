import { defineFeature, type FeatureDefinition } from '../../feature';

/** What `titleScreen` takes. Levels are named as the game's `start` is. */
export interface TitleOptions {
  /** The large words, if not the game's title. */
  readonly title?: string;
  /** A line under them. */
  readonly tagline?: string;
  /** A level that plays behind the title, with its music. Without it, the first level stands still there. */
  readonly scene?: string;
  /** The level that New game opens, if not the game's `start`. */
  readonly start?: string;
  /** For a campaign beside the game: it opens not at the start, but from a button with this label. */
  readonly onlyInMenuAs?: string;
}

/** A title screen with New game, Continue and Settings. An address with `?level=` skips it. */
export function titleScreen(options: TitleOptions = {}): FeatureDefinition {
  return defineFeature({
    name: 'titleScreen',
    levels: [options.scene, options.start].filter((level) => level !== undefined),
    async page() {
      const { default: titlePage } = await import('./page');
      return { default: (game) => titlePage(game, options) };
    },
  });
}
