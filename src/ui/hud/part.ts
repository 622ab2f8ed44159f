import type { Entity, World } from '../../ecs';
import type { GameEvent } from '../../ecs/events';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../../render/camera/camera';
import type { Layout } from './layout';
import type { Pen, Rect } from './pen';

/** One thing that the HUD shows. Each flight gets new parts, so a part may remember things. */
export interface HudPart {
  /** Features' parts draw from the lowest order up, and so take their rows first. The default is 0. */
  readonly order?: number;
  /** After each tick that is played. */
  afterTick?(events: readonly GameEvent[]): void;
  /** In each frame, while no menu is open. */
  draw(frame: HudFrame): void;
}

/** Makes a part. It is called for each flight. */
export type CreateHudPart = () => HudPart;

/** A dot on the radar. */
export interface Blip {
  /** In the world. */
  readonly position: ReadonlyVec3;
  readonly color: number;
  /** Drawn as a diamond. */
  readonly isGoal?: boolean;
  /** Drawn as a speck with no stalk, for one of a crowd. */
  readonly isFaint?: boolean;
}

/** What the parts read, and what they leave for the parts that draw after them. */
export interface HudFrame {
  readonly world: World;
  /** The interpolation factor, for `blendedPosition`. */
  readonly blend: number;
  readonly camera: Camera;
  readonly pen: Pen;
  readonly layout: Layout;
  /** The entity that the camera follows, if any. */
  readonly ship: Entity | undefined;
  /** Ranges are measured from here: the ship, or else the camera. */
  readonly origin: ReadonlyVec3;

  /** For the radar. */
  readonly blips: Blip[];
  /** Entities that have a marker already. */
  readonly marked: Set<Entity>;
  /** Those of them that an arrow points to when they are out of view. */
  readonly tracked: Set<Entity>;
  /** Where markers have put their words. A ship's name gives way to these. */
  readonly captions: Rect[];
  /** Whether the player has been shown somewhere to go. */
  hasGoal: boolean;
  /** How far ahead of the nose the sight is drawn, in metres. */
  sightRange: number;
}
