/** Ribbons along the paths of entities. A ribbon outlasts its entity until it has faded. */
import { poseOf } from '../../components/body';
import { Trail } from '../../components/trail';
import { Transform } from '../../components/transform';
import type { EntityRef, ListRow, World } from '../../ecs';
import { transformPoint } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { toLinear } from '../color';
import type { Frame, Layer } from '../layer';
import type { Stage } from '../stage';
import { ambientVelocity } from './ambient-velocity';
import { Ribbons } from './batches/ribbons';

/** 20 points a second keep a hard turn looking round. */
const TICKS_PER_POINT = 3;

interface Mark {
  position: ReadonlyVec3;
  time: number;
}

interface Path {
  /** From the entity's origin, in its axes and at its scale. */
  offset: ReadonlyVec3;
  color: ReadonlyVec3;
  width: number;
  seconds: number;
  /** The newest first. */
  marks: Mark[];
}

export function trailLayer(stage: Stage): Layer {
  const { world } = stage;
  const ribbons = new Ribbons(stage);
  const wind = ambientVelocity(world);
  const pathsByEntity = new Map<EntityRef, Path[]>();

  function draw(path: Path, marks: readonly Mark[], { camera, time }: Frame): void {
    const points = marks.map((mark) => {
      const position = vec3.subtract(vec3.create(), mark.position, camera.position);
      vec3.scaleAndAdd(position, position, wind, time - mark.time);
      return { position, age: (time - mark.time) / path.seconds };
    });
    ribbons.add(points, path.width, path.color);
  }

  return {
    afterTick() {
      if (world.tick % TICKS_PER_POINT !== 0) return;
      extendPaths(world, pathsByEntity);
      dropFadedMarks(world, pathsByEntity);
    },
    update(frame) {
      ribbons.clear();
      for (const [ref, paths] of pathsByEntity) {
        for (const path of paths) {
          const past = path.marks.filter((mark) => mark.time < frame.time);
          draw(path, [...headOf(world, ref, path, frame), ...past], frame);
        }
      }
    },
  };
}

function extendPaths(world: World, pathsByEntity: Map<EntityRef, Path[]>): void {
  for (const entity of world.query(Trail, Transform)) {
    const ref = world.refer(entity);
    const { scale } = world.get(entity, Transform);
    const old = pathsByEntity.get(ref);
    const paths = world.rows(entity, Trail).map((trail, index) => {
      const path = pathOf(trail, scale, old?.[index]?.marks ?? []);
      const position = transformPoint(vec3.create(), path.offset, poseOf(world, entity));
      path.marks.unshift({ position, time: world.time });
      return path;
    });
    pathsByEntity.set(ref, paths);
  }
}

/** A copy of the row, which another entity may have before the trail has faded. */
function pathOf(trail: ListRow<typeof Trail>, scale: number, marks: Mark[]): Path {
  return {
    offset: vec3.scale(vec3.create(), trail.position, scale),
    color: toLinear(trail.color),
    width: trail.width * scale,
    seconds: trail.seconds,
    marks,
  };
}

function dropFadedMarks(world: World, pathsByEntity: Map<EntityRef, Path[]>): void {
  for (const [ref, paths] of pathsByEntity) {
    for (const { marks, seconds } of paths) {
      // One faded mark stays, for the ribbon to end on.
      while (marks.length > 1 && world.time - marks.at(-2)!.time > seconds) marks.pop();
    }
    const isSpent = paths.every(({ marks, seconds }) => world.time - marks[0].time > seconds);
    if (isSpent) pathsByEntity.delete(ref);
  }
}

/** Joins the ribbon to where this frame draws the entity, if that still lives. */
function headOf(world: World, ref: EntityRef, path: Path, { blend, time }: Frame): Mark[] {
  const entity = world.resolve(ref);
  if (entity === undefined) return [];
  const pose = blendedPose(world, entity, blend);
  return [{ position: transformPoint(vec3.create(), path.offset, pose), time }];
}
