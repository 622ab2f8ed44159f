/** A shield shows only where it is hit: as a patch of cells on a sphere, with a ripple going out. */
import { poseOf, radiusOf } from '../../../components/body';
import { Transform } from '../../../components/transform';
import type { EntityRef, World } from '../../../ecs';
import { eventsOfType, type GameEvent } from '../../../ecs/events';
import { toLinear } from '../../../math/color';
import { transformPoint, untransformPoint } from '../../../math/pose';
import { rotate, unrotate } from '../../../math/rotation';
import { UP, vec3, type ReadonlyVec3 } from '../../../math/vector';
import type { VertexData } from '../../../render/gpu/drawable';
import { Rows } from '../../../render/gpu/rows';
import { poseFromCamera, type Layer } from '../../../render/layer';
import type { Stage } from '../../../render/stage';
import { Shield, ShieldHit } from '../shield';
import fragment from './shield.frag?raw';
import vertex from './shield.vert?raw';

const SECONDS = 0.6;
/** A laser hits in every tick. Hits this close in time, and in radii of the sphere, are one flash. */
const SAME_FLASH = { seconds: 0.2, radii: 0.3 };
const MAX_FLASHES = 48;

/** In metres. A ship that fits in this has a bubble; a larger one has a blister over each hit. */
const BLISTER_RADIUS = 36;
const BLISTER_HEIGHT = 12;
const BUBBLE_ROOM = 1.15;

/** The vectors are in the ship's axes. */
interface Flash {
  readonly ship: EntityRef;
  readonly center: ReadonlyVec3;
  readonly direction: ReadonlyVec3;
  readonly radius: number;
  readonly color: ReadonlyVec3;
  readonly time: number;
}

export function createShieldLayer(stage: Stage): Layer {
  const { world } = stage;
  const rows = new Rows({ a_Sphere: 4, a_Direction: 3, a_Side: 3, a_Color: 3, a_Age: 1 });
  stage.add({ vertex, fragment, shape: grid(12), instances: rows, blend: 'additive', distanceOf });
  let flashes: Flash[] = [];

  return {
    afterTick(events) {
      flashes = flashes.filter(({ time }) => time <= world.time && world.time - time < SECONDS);
      for (const hit of eventsOfType(events, ShieldHit)) {
        const flash = flashOf(world, hit);
        if (flash && !flashes.some((other) => isSame(flash, other))) flashes.push(flash);
      }
      flashes = flashes.slice(-MAX_FLASHES);
    },
    update(frame) {
      rows.clear();
      for (const { ship, center, direction, radius, color, time } of flashes) {
        const entity = world.resolve(ship);
        if (entity === undefined) continue;
        const pose = poseFromCamera(world, entity, frame);
        const side = vec3.cross(
          vec3.create(),
          direction,
          Math.abs(direction[1]) < 0.9 ? UP : [1, 0, 0],
        );
        rows.push(
          ...transformPoint(vec3.create(), center, pose),
          radius,
          ...rotate(vec3.create(), direction, pose.rotation),
          ...rotate(side, vec3.normalize(side, side), pose.rotation),
          ...color,
          Math.max(0, frame.time - time) / SECONDS,
        );
      }
    },
  };
}

/** To the near side of the sphere. */
function distanceOf(data: Float32Array, start: number): number {
  return Math.hypot(data[start], data[start + 1], data[start + 2]) - data[start + 3];
}

function flashOf(
  world: World,
  hit: GameEvent<NonNullable<typeof ShieldHit.data>>,
): Flash | undefined {
  const ship = hit.entity!;
  if (!world.has(ship, Shield) || !world.has(ship, Transform)) return undefined;
  const pose = poseOf(world, ship);
  const point = untransformPoint(vec3.create(), hit.position, pose);
  const common = { ship, time: hit.time, color: toLinear(world.get(ship, Shield).color) };

  const bubble = BUBBLE_ROOM * (radiusOf(world, ship) || vec3.length(point) || 1);
  if (bubble <= BLISTER_RADIUS) {
    return { ...common, center: vec3.create(), direction: unitOr(point, UP), radius: bubble };
  }
  const direction = unitOr(unrotate(vec3.create(), hit.normal, pose.rotation), unitOr(point, UP));
  const center = vec3.scaleAndAdd(point, point, direction, BLISTER_HEIGHT - BLISTER_RADIUS);
  return { ...common, center, direction, radius: BLISTER_RADIUS };
}

function unitOr(vector: ReadonlyVec3, fallback: ReadonlyVec3): ReadonlyVec3 {
  return vec3.length(vector) > 0 ? vec3.normalize(vec3.create(), vector) : fallback;
}

function isSame(a: Flash, b: Flash): boolean {
  const apart =
    vec3.distance(a.center, b.center) / a.radius + vec3.distance(a.direction, b.direction);
  return a.ship === b.ship && a.time - b.time < SAME_FLASH.seconds && apart < SAME_FLASH.radii;
}

/** A square of `cells` by `cells`, whose `a_Corner` runs from −1 to 1. */
function grid(cells: number): VertexData {
  const corners: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const at = corners.length / 2;
      const above = at + cells + 1;
      corners.push((2 * column) / cells - 1, (2 * row) / cells - 1);
      if (row < cells && column < cells) indices.push(at, at + 1, above + 1, at, above + 1, above);
    }
  }
  return {
    attributes: { a_Corner: { size: 2, data: Float32Array.from(corners) } },
    indices: Uint32Array.from(indices),
  };
}
