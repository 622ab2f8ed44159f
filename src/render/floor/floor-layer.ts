import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { toLinear } from '../../math/color';
import { composePoses, untransformPoint, type ReadonlyPose } from '../../math/pose';
import { readVec3, vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { floorsOf } from '../bounds';
import { ORDER } from '../gpu/drawable';
import { Rows } from '../gpu/rows';
import type { Layer, SceneFrame } from '../layer';
import { SHADING } from '../materials/material';
import type { Stage } from '../stage';
import fragment from './floor.frag?raw';
import vertex from './floor.vert?raw';

/** The widest spacing of the grid in floor.frag, after which it repeats. */
const GRID_METRES = 100;

/** Draws `Plane`s by tracing them. Triangles that reached the horizon would be wrong close by. */
export function createFloorLayer(stage: Stage): Layer {
  const { world, meshes } = stage;
  if (!meshes.some(({ planes }) => planes?.length)) return { update() {} };

  const instances = new Rows({ a_Eye: 3, a_Rotation: 4, a_Tint: 3 });
  stage.add({
    vertex,
    fragment: SHADING + fragment,
    instances,
    blend: 'alpha',
    depth: 'write',
    order: ORDER.opaque,
  });

  return {
    update(frame) {
      instances.clear();
      for (const floor of floorsOf(world)) {
        if (!world.has(floor, Renderable)) continue;
        const { mesh, visible } = world.get(floor, Renderable);
        if (!visible) continue;
        for (const plane of meshes[mesh].planes ?? [])
          instances.push(...rowOf(world, floor, plane, frame));
      }
    },
  };
}

function rowOf(
  world: World,
  floor: Entity,
  plane: ReadonlyPose,
  { camera, blend }: SceneFrame,
): number[] {
  const position = vec3.scale(vec3.create(), plane.position, world.get(floor, Transform).scale);
  const pose = blendedPose(world, floor, blend);
  composePoses(pose, pose, { position, rotation: plane.rotation });
  const [x, height, z] = untransformPoint(position, camera.position, pose);
  const tint = toLinear(readVec3(vec3.create(), world.readColumns(Renderable).tint, floor));
  return [x % GRID_METRES, height, z % GRID_METRES, ...pose.rotation, ...tint];
}
