/** How sound, the HUD, menus and tools plug into the page. `features/index.ts` lists them. */
import type { GameEvent } from '../ecs/events';
import type { Flight } from '../simulation/flight';
import type { Choice, Setting } from '../ui/menus/items';
import type { Game } from './game';

export type CreateFeature = (game: Game) => Feature;

/** None of these is used before there is a flight. */
export interface Feature {
  /** Listed on the help card. A control that the level binds goes to the level instead. */
  readonly keys?: readonly PageKey[];
  /** Buttons for the pause menu and the result screen. */
  readonly choices?: readonly Choice[];
  /** Rows for the pause menu. */
  readonly settings?: readonly Setting[];
  /** There is a new world: a level was opened, saved or restarted, or a replay went back. */
  start?(flight: Flight): void;
  /** After each tick that is played, but not those that a jump in time skips. */
  afterTick?(events: readonly GameEvent[]): void;
  /** After the scene is drawn and before `game.overlay` is; also while paused. */
  draw?(frame: Frame): void;
  /** A `toggledFeature` is switched off. */
  dispose?(): void;
}

export interface PageKey {
  /** A control's name, such as `KeyH` or `PadStart`. */
  readonly code: string;
  /** Keys with the same label share a line of the help card. */
  readonly label: string;
  press(): void;
}

export interface Frame {
  /** From 0 to 1: how far the frame stands between the last two ticks. */
  readonly blend: number;
  /** Real seconds since the last frame. */
  readonly seconds: number;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
}
