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
import type { Camera } from '../../render/camera/camera';
import type { Layer, SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { Viewer } from './crowds';
import { ambientVelocity } from './dust';

/** 20 samples a second keep a hard turn looking round. */
const TICKS_PER_SAMPLE = 3;
/** In a crowd, only so many of the nearest lay a trail. */
const MAX_TRAILING = 64;

interface Sample extends ReadonlyPose {
  time: number;
}

/** Where an entity has been. */
interface History {
  /** The newest first. */
  samples: Sample[];
  lastPosition: ReadonlyVec3;
  /** When it last grew. */
  tick: number;
  /** Copies, since the entity's rows go when it does. */
  trails: { offset: ReadonlyVec3; color: ReadonlyVec3; width: number; seconds: number }[];
}

export function createTrailLayer(stage: Stage): Layer {
  const { world } = stage;
  const ribbons = new RibbonBatch(stage);
  const wind = ambientVelocity(world);
  const histories = new Map<EntityRef, History>();
  const viewer = new Viewer(world);

  function draw(
    history: History,
    entity: Entity | undefined,
    { camera, blend, time }: SceneFrame,
  ): void {
    if (!isInView(history, camera, time)) return;
    const samples = history.samples.filter((sample) => sample.time < time);
    if (entity !== undefined && history.tick === world.tick)
      samples.unshift({ ...blendedPose(world, entity, blend), time });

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

  function isInView({ samples, trails }: History, camera: Camera, time: number): boolean {
    const reach = Math.max(...trails.map(({ offset, width }) => vec3.length(offset) + width));
    const center = vec3.create();
    return samples.some(({ position, time: laid }, index) => {
      vec3.scaleAndAdd(center, vec3.subtract(center, position, camera.position), wind, time - laid);
      const step = vec3.distance(position, samples[index + 1]?.position ?? position);
      return viewer.sees(center, reach + step);
    });
  }

  return {
    afterTick() {
      for (const entity of viewer.nearest(world.query(Trail, Transform), MAX_TRAILING)) {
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
      viewer.look(frame.camera);
      for (const [ref, history] of histories) draw(history, world.resolve(ref), frame);
    },
  };
}

function extended(history: History | undefined, world: World, entity: Entity): History {
  const previous = readVec3(vec3.create(), world.readColumns(Transform).previousPosition, entity);
  const pose = poseOf(world, entity);
  // A teleport also moves the previous position. The trail then starts afresh.
  const samples =
    history && vec3.exactEquals(history.lastPosition, previous) ? history.samples : [];
  const isDue = samples.length === 0 || world.tick % TICKS_PER_SAMPLE === 0;
  if (isDue) samples.unshift({ ...pose, time: world.time });
  const trails = history && !isDue ? history.trails : trailsOf(world, entity);
  return { samples, lastPosition: pose.position, tick: world.tick, trails };
}

function trailsOf(world: World, entity: Entity): History['trails'] {
  const { scale } = world.get(entity, Transform);
  return world.rows(entity, Trail).map(({ position, color, width, seconds }) => ({
    offset: vec3.scale(vec3.create(), position, scale),
    color: toLinear(color),
    width: width * scale,
    seconds,
  }));
}

/** While any sample shows, one faded sample stays for the ribbon to end on. */
function dropFadedSamples({ samples, trails }: History, time: number): void {
  const lifetime = Math.max(...trails.map(({ seconds }) => seconds));
  const firstFaded = samples.findIndex((sample) => time - sample.time > lifetime);
  if (firstFaded >= 0) samples.length = firstFaded === 0 ? 0 : firstFaded + 1;
}
