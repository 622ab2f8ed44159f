import { defineFeature } from '../../feature';
import { Animate, Attach, Cut, Detach, Join } from './actions';
import { Animation, animationSystem } from './animation';

/** Animations, and the actions that make and cut joints, and move, attach and detach children. */
export const mechanisms = defineFeature({
  name: 'mechanisms',
  declarations: [Animation, Animate, Attach, Detach, Join, Cut],
  systems: [animationSystem],
});
