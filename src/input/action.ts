import type { Keys } from '../ecs';

/** Something that the player can do, and the controls that do it. */
export interface Action {
  readonly label: string;
  readonly controls: Keys;
  /** What a motor does to its body, such as "Pitch up", if its label says something else. */
  readonly effect?: string;
}

/** In lower case, for finding the actions that pitch, roll and so on. */
export function effectOf({ effect, label }: Action): string {
  return (effect ?? label).toLowerCase();
}
