import type { GameEvent } from '../ecs/events';
import type { Camera } from './camera/camera';
import type { QualitySettings } from './quality';
import type { Stage } from './stage';
import type { LightPool } from './surfaces/light-pool';

/** What a layer knows of the frame being drawn. */
export interface SceneFrame {
  readonly camera: Camera;
  /** From 0 to 1: how far the frame stands between the last two ticks. */
  readonly blend: number;
  /** Simulated seconds, so that effects pause, slow down and replay with the game. */
  readonly time: number;
  readonly quality: QualitySettings;
  /** Takes lights that shine for this frame alone. */
  readonly lights: LightPool;
}

/** One kind of thing to see. It reads the world and keeps its drawables up to date. */
export interface Layer {
  afterTick?(events: readonly GameEvent[]): void;
  update(frame: SceneFrame): void;
}

/** Called for each world that is shown. */
export type LayerFactory = (stage: Stage) => Layer | Promise<Layer>;
