/**
 * Online play. It is apart from `driftwing` since it needs Colyseus, which other games do not install.
 * @module driftwing/online
 */
import { defineFeature, type FeatureDefinition } from '../../feature';

/** What `online` takes. */
export interface OnlineOptions {
  /** Where a built site finds `driftwing serve`, such as `wss://relay.example.com`. `npm start` has its own. */
  readonly relay?: string;
}

/** Lets several players fly a level together, each in one of its seats. */
export function online(options: OnlineOptions = {}): FeatureDefinition {
  return defineFeature({
    name: 'online',
    async page() {
      const { default: onlinePage } = await import('./page');
      return { default: (game) => onlinePage(game, options) };
    },
  });
}
