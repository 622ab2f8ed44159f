import { declarationsIn } from '../../ecs/element';
import { defineFeature } from '../../feature';
import { PilotController } from './pilot-controller';
import { Mission, Protect, Sequence, When } from './script';
import { missionSystem } from './system';

/** A new file in either folder is a new tag. */
const steps = import.meta.glob<object>(['./{actions,goals}/*.ts', '!**/*.test.ts'], {
  eager: true,
});

/** `<Mission>` with its goals and actions, the autopilot, and the HUD's list of objectives. */
export const missions = defineFeature({
  name: 'missions',
  declarations: [
    Mission,
    When,
    Sequence,
    Protect,
    PilotController,
    ...Object.values(steps).flatMap(declarationsIn),
  ],
  systems: [missionSystem],
  page: () => import('./page'),
});
