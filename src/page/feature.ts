/** How a feature plugs into the page. */
import type { World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import type { Edit } from '../ecs/input';
import type { CameraRig } from '../render/camera/camera';
import type { LayerFactory } from '../render/layer';
import type { Flight } from '../simulation/flight';
import type { Report } from '../simulation/report';
import type { CreateHudPart } from '../ui/hud/part';
import type { Choice, Setting } from '../ui/menus/screens';
import type { Game } from './game';

/** The default export of a feature's `page`. It is called once, or each time that it is toggled on. */
export type CreateFeature = (game: Game) => Feature;

/** What a feature does on the page. Only `openFirst` is called before there is a flight. */
export interface Feature {
  /** Parts for the head-up display. */
  readonly hud?: readonly CreateHudPart[];
  /** Things to draw in the 3D scene, after the engine's own. */
  readonly layers?: readonly LayerFactory[];
  /** Listed on the help card. A control that the level binds goes to the level instead. */
  readonly keys?: readonly PageKey[];
  /** Buttons for the pause menu and the result screen. */
  readonly choices?: readonly Choice[];
  /** Rows for the pause menu. */
  readonly settings?: readonly Setting[];
  /** A kind of file that the player can drop on the page. */
  readonly opens?: FileKind;
  /** Saved games, if this feature keeps them. */
  readonly saves?: SavedGames;
  /** Writes the inspector's edits into the level's files, if this feature can. Says whether it did. */
  keepEdits?(edits: readonly Edit[]): Promise<boolean>;
  /** Once, before any flight: opens something in place of the first level, and says if it did. */
  openFirst?(): Promise<boolean>;
  /** There is a new world. `game.arrival` says why. */
  start?(flight: Flight): void;
  /** The same world is at another time, after a rewind or a seek. Without this, `start` is called. */
  afterJump?(): void;
  /** After each tick that is played, but not those that a jump in time skips. */
  afterTick?(events: readonly GameEvent[]): void;
  /** After the scene is drawn and before `game.overlay` is; also while paused. */
  draw?(frame: PageFrame): void;
  /** A feature has taken the page over. Nothing more is called until the next `start`. */
  suspend?(): void;
  /** What the result screen says, if this feature ended the flight. */
  debrief?(world: World): Debrief | undefined;
  /** More for the result screen, such as a table of scores. */
  summary?(world: World): HTMLElement | undefined;
  /** Its `toggle` key has switched it off. */
  dispose?(): void;
}

/** What has the page in place of a flight, as the editor does. See `game.takeOver`. */
export interface Takeover {
  /** It fills the view, over the scene. */
  readonly element: HTMLElement;
  /** A kind of file that can be dropped on the page, in place of those that features open. */
  readonly opens?: FileKind;
  /** Places the camera, before each frame is drawn. */
  readonly placeCamera: CameraRig;
  /** After the scene is drawn, which is only when something has changed: see `game.redraw`. */
  draw(frame: PageFrame): void;
  /** For `window.driftwing.report()`, of what it shows. */
  report?(): Report;
  /** A flight has started. */
  dispose(): void;
}

/**
 * How a flight began. `opened` is a level chosen by itself, `loaded` a saved game, and `swapped`
 * the same flight under new code. With `title` it is only scenery, which nobody flies or saves.
 * A `test` is an author's: see `game.isTest`. A `driven` one has a `Driver`.
 */
export type Arrival =
  | 'opened'
  | 'newGame'
  | 'goTo'
  | 'restart'
  | 'checkpoint'
  | 'loaded'
  | 'swapped'
  | 'replay'
  | 'test'
  | 'driven'
  | 'title';

/**
 * Runs a flight's ticks in place of the page's clock, as online play does. Pausing, menus, changes
 * of speed, edits, restarts and saved code then leave the flight alone.
 */
export interface Driver {
  /** The same flight, as far as it is certain. Its result and its recording are the ones that count. */
  readonly confirmed: Flight;
  /** For menus, in place of Restart. */
  readonly choices: readonly Choice[];
  /** In each frame: plays what is due, calls `game.present` after each tick, and gives the blend. */
  advance(): number;
  /** A flight that it does not drive has taken the place of its own. */
  stop(): void;
}

/** Files that a feature opens. */
export interface FileKind {
  /** For an error, such as `a recording`. */
  readonly name: string;
  /** Goes by the start of the file, read as text. */
  recognizes(start: string): boolean;
  /** An error that it throws is shown after the file's name. */
  open(file: File): Promise<void>;
}

/** What a title screen needs of saved games. None of it needs a flight. */
export interface SavedGames {
  /** What `continue` would open, if anything. It never fails. A level flown by itself is no campaign. */
  latest(): Promise<
    | { readonly levelName: string; readonly savedAt: number; readonly isCampaign: boolean }
    | undefined
  >;
  /** Opens it, and closes the menus. If it cannot, the player is told, and nothing changes. */
  continue(): Promise<void>;
  /** Opens the list of all saves, over the menu that is open. */
  browse(): Promise<void>;
}

/** How a flight ended. */
export interface Debrief {
  readonly reason: string;
  readonly time: number;
  /** In a race, the time at each gate passed. */
  readonly splits: readonly number[];
}

/** A key or button that acts on the page, and not in the simulation. */
export interface PageKey {
  /** A control's name, such as `KeyH` or `PadStart`. */
  readonly code: string;
  /** Keys with the same label share a line of the help card. */
  readonly label: string;
  /** True if it also works with no flight: at the title, or after a level has failed to open. */
  readonly isGlobal?: boolean;
  press(): void;
}

/** What a feature knows of the frame being drawn. */
export interface PageFrame {
  /** From 0 to 1: how far the frame stands between the last two ticks. */
  readonly blend: number;
  /** Real seconds since the last frame. */
  readonly seconds: number;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
}
