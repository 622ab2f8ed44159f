import { entity, flag, vector } from '../ecs';
import type { Row } from '../ecs/fields';

/** What a pilot keeps in mind between looks at its surroundings. Spread it in a controller's `state`. */
export const PILOT_STATE = {
  goalVelocity: vector({ unit: 'm/s', doc: 'A tick ago, which shows how the goal accelerates.' }),
  goalShift: vector({ unit: 'm', doc: 'Moves a goal that is too near a solid out into the open.' }),
  obstacle: entity({ doc: 'The large body that it is flying round.' }),
  detour: vector({ unit: 'm', doc: "Where it will pass that body, from the body's position." }),
  isDodging: flag({ doc: 'Whether it has left its course to miss something.' }),
  dodgeVelocity: vector({ unit: 'm/s', doc: 'The velocity that misses it.' }),
};

export type PilotMemory = Row<typeof PILOT_STATE>;
