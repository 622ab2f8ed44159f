/** Ribbons along the paths of entities. A ribbon outlasts its entity until it has faded. */
import { poseOf } from '../../components/body';
import { Trail } from '../../components/trail';
import { Transform } from '../../components/transform';
import type { Entity, EntityRef, World } from '../../ecs';
import { toLinear } from '../../math/color';
import { transformPoint, type ReadonlyPose } from '../../math/pose';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { RibbonBatch } from '../../render/batches';
import { blendedPose } from '../../render/blended-pose';
import type { Layer, SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { ambientVelocity } from './dust';

/** 20 samples a second keep a hard turn looking round. */
const TICKS_PER_SAMPLE = 3;

interface Sample extends ReadonlyPose {
  time: number;
}

/** Where an entity has been. */
interface History {
  /** The newest first. */
  samples: Sample[];
  lastPosition: ReadonlyVec3;
  /** Copies, since the entity's rows go when it does. */
  trails: { offset: ReadonlyVec3; color: ReadonlyVec3; width: number; seconds: number }[];
}

export function createTrailLayer(stage: Stage): Layer {
  const { world } = stage;
  const ribbons = new RibbonBatch(stage);
  const wind = ambientVelocity(world);
  const histories = new Map<EntityRef, History>();

  function draw(
    history: History,
    entity: Entity | undefined,
    { camera, blend, time }: SceneFrame,
  ): void {
    const samples = history.samples.filter((sample) => sample.time < time);
    if (entity !== undefined) samples.unshift({ ...blendedPose(world, entity, blend), time });

    for (const { offset, color, width, seconds } of history.trails) {
      const points = samples.map((sample) => {
        const position = transformPoint(vec3.create(), offset, sample);
        vec3.subtract(position, position, camera.position);
        vec3.scaleAndAdd(position, position, wind, time - sample.time);
        return { position, age: (time - sample.time) / seconds };
      });
      ribbons.add(points, width, color);
    }
  }

  return {
    afterTick() {
      for (const entity of world.query(Trail, Transform)) {
        const ref = world.refer(entity);
        histories.set(ref, extended(histories.get(ref), world, entity));
      }
      for (const [ref, history] of histories) {
        dropFadedSamples(history, world.time);
        if (history.samples.length === 0) histories.delete(ref);
      }
    },
    afterJump: () => histories.clear(),
    update(frame) {
      ribbons.clear();
      for (const [ref, history] of histories) draw(history, world.resolve(ref), frame);
    },
  };
}

function extended(history: History | undefined, world: World, entity: Entity): History {
  const { scale } = world.get(entity, Transform);
  const previous = readVec3(vec3.create(), world.readColumns(Transform).previousPosition, entity);
  const pose = poseOf(world, entity);
  // A teleport also moves the previous position. The trail then starts afresh.
  const samples =
    history && vec3.exactEquals(history.lastPosition, previous) ? history.samples : [];
  if (samples.length === 0 || world.tick % TICKS_PER_SAMPLE === 0) {
    samples.unshift({ ...pose, time: world.time });
  }
  const trails = world.rows(entity, Trail).map(({ position, color, width, seconds }) => ({
    offset: vec3.scale(vec3.create(), position, scale),
    color: toLinear(color),
    width: width * scale,
    seconds,
  }));
  return { samples, lastPosition: pose.position, trails };
}

/** While any sample shows, one faded sample stays for the ribbon to end on. */
function dropFadedSamples({ samples, trails }: History, time: number): void {
  const lifetime = Math.max(...trails.map(({ seconds }) => seconds));
  const firstFaded = samples.findIndex((sample) => time - sample.time > lifetime);
  if (firstFaded >= 0) samples.length = firstFaded === 0 ? 0 : firstFaded + 1;
}
