/** Ribbons along the paths of entities. A ribbon outlasts its entity until it has faded. */
import { poseOf } from '../../components/body';
import { Trail } from '../../components/trail';
import { Transform } from '../../components/transform';
import type { Entity, EntityRef, World } from '../../ecs';
import { transformPoint } from '../../math/pose';
import type { ReadonlyPose } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { blendedPose } from '../../render/blended-pose';
import { toLinear } from '../../render/color';
import type { Layer, SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { ambientVelocity } from './ambient-velocity';
import { Ribbons } from './batches/ribbons';

/** 20 marks a second keep a hard turn looking round. */
const TICKS_PER_MARK = 3;

interface Mark extends ReadonlyPose {
  time: number;
}

/** Where an entity has been. */
interface Wake {
  /** The newest first. */
  marks: Mark[];
  lastPosition: ReadonlyVec3;
  /** Copies, since the entity's rows go when it does. */
  trails: { offset: ReadonlyVec3; color: ReadonlyVec3; width: number; seconds: number }[];
}

export function trailLayer(stage: Stage): Layer {
  const { world } = stage;
  const ribbons = new Ribbons(stage);
  const wind = ambientVelocity(world);
  const wakes = new Map<EntityRef, Wake>();

  function draw(wake: Wake, entity: Entity | undefined, { camera, blend, time }: SceneFrame): void {
    const marks = wake.marks.filter((mark) => mark.time < time);
    if (entity !== undefined) marks.unshift({ ...blendedPose(world, entity, blend), time });

    for (const { offset, color, width, seconds } of wake.trails) {
      const points = marks.map((mark) => {
        const position = transformPoint(vec3.create(), offset, mark);
        vec3.subtract(position, position, camera.position);
        vec3.scaleAndAdd(position, position, wind, time - mark.time);
        return { position, age: (time - mark.time) / seconds };
      });
      ribbons.add(points, width, color);
    }
  }

  return {
    afterTick() {
      for (const entity of world.query(Trail, Transform)) {
        const ref = world.refer(entity);
        wakes.set(ref, extended(wakes.get(ref), world, entity));
      }
      for (const [ref, wake] of wakes) {
        dropFadedMarks(wake, world.time);
        if (wake.marks.length === 0) wakes.delete(ref);
      }
    },
    update(frame) {
      ribbons.clear();
      for (const [ref, wake] of wakes) draw(wake, world.resolve(ref), frame);
    },
  };
}

function extended(wake: Wake | undefined, world: World, entity: Entity): Wake {
  const { previousPosition, scale } = world.get(entity, Transform);
  const pose = poseOf(world, entity);
  // A teleport also moves the previous position. The trail then starts afresh.
  const marks = wake && vec3.exactEquals(wake.lastPosition, previousPosition) ? wake.marks : [];
  if (marks.length === 0 || world.tick % TICKS_PER_MARK === 0) {
    marks.unshift({ ...pose, time: world.time });
  }
  const trails = world.rows(entity, Trail).map(({ position, color, width, seconds }) => ({
    offset: vec3.scale(vec3.create(), position, scale),
    color: toLinear(color),
    width: width * scale,
    seconds,
  }));
  return { marks, lastPosition: pose.position, trails };
}

/** While any mark shows, one faded mark stays for the ribbon to end on. */
function dropFadedMarks({ marks, trails }: Wake, time: number): void {
  const lifetime = Math.max(...trails.map(({ seconds }) => seconds));
  const firstFaded = marks.findIndex((mark) => time - mark.time > lifetime);
  if (firstFaded >= 0) marks.length = firstFaded === 0 ? 0 : firstFaded + 1;
}
