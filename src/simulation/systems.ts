import { rememberPoses } from '../components/transform';
import type { System } from '../ecs';
import { combat } from '../gameplay/combat/system';
import { missions } from '../gameplay/missions/system';
import { physics } from '../physics/system';
import { controllers } from './run-controllers';

/** One tick: physics, then controllers, then gameplay. A frame runs the ticks due, then renders. */
export const SYSTEMS: readonly System[] = [
  rememberPoses,
  physics,
  controllers,
  // Features. To remove one, delete its line, its import and its folders.
  combat,
  missions,
];
