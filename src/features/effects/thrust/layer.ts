import { Renderable } from '../../../components/renderable';
import type { Entity, EntityRef, World } from '../../../ecs';
import { toLinear } from '../../../render/color';
import type { Layer, SceneFrame } from '../../../render/layer';
import type { Stage } from '../../../render/stage';
import { Glows } from '../batches/glows';
import { poseFromCamera } from '../from-camera';
import { thrustersOf, updateEfforts } from './efforts';
import type { Effort } from './efforts';
import { extremitiesOf } from './extremities';
import type { Extremities } from './extremities';
import flameFragment from './flame.frag?raw';
import { drawFlame, drawPuff } from './looks';
import { plumesOf } from './plumes';

/** Engine flames and manoeuvring puffs. */
export function thrustLayer(stage: Stage): Layer {
  const { world } = stage;
  const batches = { flames: new Glows(stage, flameFragment), glows: new Glows(stage) };
  const efforts = new Map<EntityRef, Effort>();
  const endsByMesh: Extremities[] = [];

  function draw(ship: Entity, effort: Effort, frame: SceneFrame): void {
    const { mesh } = world.get(ship, Renderable);
    endsByMesh[mesh] ??= extremitiesOf(stage.meshes[mesh]);
    const pose = poseFromCamera(world, ship, frame);
    const { flames, puffs } = plumesOf(world, ship, { pose, effort, ends: endsByMesh[mesh] });

    const color = toLinear(thrustersOf(world, ship).color);
    for (const flame of flames) drawFlame(batches, flame, color);
    for (const puff of puffs) drawPuff(batches.glows, puff, frame.time);
  }

  return {
    afterTick: () => updateEfforts(world, efforts),
    update(frame) {
      batches.flames.clear();
      batches.glows.clear();
      for (const [ref, effort] of efforts) {
        const ship = world.resolve(ref);
        if (ship !== undefined && isShown(world, ship, frame)) draw(ship, effort, frame);
      }
    },
  };
}

function isShown(world: World, ship: Entity, { camera }: SceneFrame): boolean {
  if (camera.mode === 'cockpit' && camera.subject === ship) return false;
  const isDrawn = world.has(ship, Renderable) && world.get(ship, Renderable).visible;
  return isDrawn && thrustersOf(world, ship).visible;
}
