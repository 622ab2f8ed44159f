/** What a game is made of. `game.ts` lists the features, and the engine takes the rest from there. */
import type { Declaration } from './ecs/element';
import type { System } from './ecs/system';
import type { CreateFeature, PageKey } from './page/feature';

/** A part of a game: tags for levels, systems for the tick, and whatever it shows on the page. */
export interface FeatureDefinition {
  /** Errors call it this. */
  readonly name: string;
  /** Its components, controllers, goals, actions and other elements. */
  readonly declarations?: readonly Declaration[];
  /** They run in each tick, after physics, the controllers and the features listed earlier. */
  readonly systems?: readonly System[];
  /** `() => import('./page')`: its HUD parts, layers, keys and menus. Only a browser loads it. */
  readonly page?: () => Promise<{ default: CreateFeature }>;
  /** Levels that its page opens, named as `start` is. `build` packs them. */
  readonly levels?: readonly string[];
  /** A key that switches `page` on and off. Nothing is downloaded until it is first pressed. */
  readonly toggle?: Omit<PageKey, 'press'>;
}

/** The default export of `src/game.ts`. */
export interface GameDefinition {
  /** Browsers keep the players' settings and best times under this, so never change it. */
  readonly id: string;
  /** Shown in the browser's tab and while the game loads. */
  readonly title: string;
  /** The level that opens first: a file in `levels/`, without its ending. */
  readonly start: string;
  /** The levels that the menu offers, in order. Without this, it is all that stand in `levels/`. */
  readonly levels?: readonly string[];
  /** What is not listed does not run, and is not downloaded. */
  readonly features: readonly FeatureDefinition[];
}

/** Declares a feature, for the list in `src/game.ts`. */
export function defineFeature(feature: FeatureDefinition): FeatureDefinition {
  return feature;
}

/** Declares the game. */
export function defineGame(game: GameDefinition): GameDefinition {
  return game;
}
