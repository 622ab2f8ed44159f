import { Renderable } from '../../../components/renderable';
import { Flame } from '../../../components/thrusters';
import { Transform } from '../../../components/transform';
import type { Entity, EntityRef } from '../../../ecs';
import { transformPoint } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { toLinear } from '../../color';
import type { Frame, Layer } from '../../layer';
import type { Stage } from '../../stage';
import { Glows } from '../batches/glows';
import { poseFromCamera } from '../from-camera';
import { thrustersOf, updateEfforts } from './efforts';
import type { Effort } from './efforts';
import { extremitiesOf } from './extremities';
import type { Extremities } from './extremities';
import flameFragment from './flame.frag?raw';
import { drawFlame, drawPuff } from './plumes';

/** As shares of the ship's length. */
const DEFAULT_NOZZLE_RADIUS = 0.07;
const PUFF_LENGTH = 0.22;

/** Engine flames and manoeuvring puffs. */
export function thrustLayer(stage: Stage): Layer {
  const { world } = stage;
  const batches = { flames: new Glows(stage, flameFragment), glows: new Glows(stage) };
  const efforts = new Map<EntityRef, Effort>();
  const extremitiesByMesh: Extremities[] = [];

  function draw(ship: Entity, effort: Effort, frame: Frame): void {
    const { mesh } = world.get(ship, Renderable);
    const ends = (extremitiesByMesh[mesh] ??= extremitiesOf(stage.meshes[mesh]));
    const length = ends.nose[0] - ends.tail[0];
    const { scale } = world.get(ship, Transform);
    const pose = poseFromCamera(world, ship, frame);
    const place = (local: ReadonlyVec3): vec3 =>
      transformPoint(vec3.create(), vec3.scale(vec3.create(), local, scale), pose);

    const listed = world.rows(ship, Flame);
    const fallback = { position: [ends.tail[0], 0, 0], radius: DEFAULT_NOZZLE_RADIUS * length };
    const color = toLinear(thrustersOf(world, ship).color);
    const aft = rotate(vec3.create(), [-Math.max(effort.push[0], 0), 0, 0], pose.rotation);
    for (const { position, radius } of listed.length > 0 ? listed : [fallback]) {
      drawFlame(batches, { mouth: place(position), exhaust: aft, size: radius * scale }, color);
    }

    for (const end of Object.values(ends)) {
      const exhaust = rotate(vec3.create(), exhaustAt(end, effort), pose.rotation);
      const size = PUFF_LENGTH * length * scale;
      drawPuff(batches.glows, { mouth: place(end), exhaust, size }, frame.time);
    }
  }

  function isShown(ship: Entity, { camera }: Frame): boolean {
    if (camera.mode === 'cockpit' && camera.subject === ship) return false;
    const isDrawn = world.has(ship, Renderable) && world.get(ship, Renderable).visible;
    return isDrawn && thrustersOf(world, ship).visible;
  }

  return {
    afterTick: () => updateEfforts(world, efforts),
    update(frame) {
      batches.flames.clear();
      batches.glows.clear();
      for (const [ref, effort] of efforts) {
        const ship = world.resolve(ref);
        if (ship !== undefined && isShown(ship, frame)) draw(ship, effort, frame);
      }
    },
  };
}

/** Gas leaves against the way that this end of the ship is pushed. Forward is the engines' job. */
function exhaustAt(end: ReadonlyVec3, { push, turn }: Effort): vec3 {
  const exhaust = vec3.cross(vec3.create(), vec3.normalize(vec3.create(), end), turn);
  return vec3.subtract(exhaust, exhaust, [Math.min(push[0], 0), push[1], push[2]]);
}
