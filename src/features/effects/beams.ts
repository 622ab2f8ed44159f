import { Beam } from '../../components/beam';
import { Transform } from '../../components/transform';
import { NO_ENTITY, type Entity, type World } from '../../ecs';
import { toLinear } from '../../math/color';
import { transformPoint } from '../../math/pose';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { BeamBatch } from '../../render/batches/beam';
import { poseFromCamera, type Layer, type SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';

export function createBeamLayer(stage: Stage): Layer {
  const { world } = stage;
  const lines = new BeamBatch(stage);
  return {
    update(frame) {
      lines.clear();
      for (const entity of world.query(Beam, Transform)) {
        const beam = world.get(entity, Beam);
        const target = beam.target === NO_ENTITY ? entity : world.resolve(beam.target);
        if (!beam.visible || target === undefined || !world.has(target, Transform)) continue;

        lines.add({
          from: pointOn(world, entity, beam.from, frame),
          to: pointOn(world, target, beam.to, frame),
          width: beam.width,
          color: toLinear(beam.color),
          brightness: beam.brightness,
          isSolid: beam.solid,
        });
      }
    },
  };
}

/** A point in an entity's axes, from the camera. */
export function pointOn(
  world: World,
  entity: Entity,
  local: ReadonlyVec3,
  frame: SceneFrame,
): vec3 {
  const point = vec3.scale(vec3.create(), local, world.readColumns(Transform).scale[entity]);
  return transformPoint(point, point, poseFromCamera(world, entity, frame));
}
