import type { Entity, World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import type { Pose } from '../math/pose';
import { vec3, type ReadonlyVec3 } from '../math/vector';
import { blendedPose } from './blended-pose';
import type { Camera } from './camera/camera';
import type { QualitySettings } from './quality';
import type { Stage } from './stage';

/** What a layer knows of the frame being drawn. */
export interface SceneFrame {
  readonly camera: Camera;
  /** The interpolation factor: from 0 at the tick before the last to 1 at the last. */
  readonly blend: number;
  /** Simulated seconds, so that effects pause, slow down and replay with the game. */
  readonly time: number;
  readonly quality: QualitySettings;
  /** Takes lights that shine for this frame alone. */
  readonly lights: { add(light: DynamicLight): void };
}

/** A point or spot light. */
export interface DynamicLight {
  /** In the world. */
  readonly position: ReadonlyVec3;
  /** Linear, times the strength: 1 is as bright, close up, as the sun. */
  readonly color: ReadonlyVec3;
  /** Where it has faded to nothing, in metres. */
  readonly range: number;
  /** Makes it a spot: its unit direction, and its width in radians. */
  readonly cone?: { readonly direction: ReadonlyVec3; readonly angle: number };
}

/** One kind of thing to see. It reads the world and keeps its drawables up to date. */
export interface Layer {
  /** After each tick, even those that a jump in time skips. */
  afterTick?(events: readonly GameEvent[]): void;
  /** The world is at another time, after a rewind or a seek. Forget what `afterTick` gathered. */
  afterJump?(): void;
  /** Before each frame is drawn. */
  update(frame: SceneFrame): void;
}

/** Makes a layer. It is called for each world that is shown. */
export type LayerFactory = (stage: Stage) => Layer | Promise<Layer>;

/** Where the frame draws an entity, less the camera's position: small enough for 32 bits. */
export function poseFromCamera(world: World, entity: Entity, { blend, camera }: SceneFrame): Pose {
  const pose = blendedPose(world, entity, blend);
  vec3.subtract(pose.position, pose.position, camera.position);
  return pose;
}
