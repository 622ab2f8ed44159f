import { Orbit } from '../../components/orbit';
import { defineElement, flag, integer, type Values, type World } from '../../ecs';

export const Navigation = defineElement({
  tag: 'Navigation',
  doc: 'Gives the player a predicted path, a map and time warp. A player that has `orbit` gets them anyway.',
  once: true,
  fields: {
    path: flag({ default: true, doc: 'Whether the predicted path is drawn.' }),
    map: flag({ default: true, doc: 'Whether there is a map.' }),
    maxWarp: integer({
      default: 100,
      min: 1,
      max: 1000,
      doc: 'The most times faster that time can run; 1 for no warp.',
    }),
  },
});

export type Aids = Values<typeof Navigation.fields>;

const NONE: Aids = { path: false, map: false, maxWarp: 1 };

/** What the level gives the player. */
export function aidsOf(world: World): Aids {
  const isWanted = world.elements(Navigation).length > 0 || world.has(world.player, Orbit);
  return isWanted ? world.setting(Navigation) : NONE;
}
