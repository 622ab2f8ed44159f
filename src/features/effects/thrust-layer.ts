import { radiusOf } from '../../components/body';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Thrusters } from '../../components/thrusters';
import type { Entity, EntityRef, World } from '../../ecs';
import { toLinear } from '../../math/color';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { GlowBatch } from '../../render/batches';
import { blendedPosition } from '../../render/blended-pose';
import { poseFromCamera, type Layer, type SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { Palette, Viewer } from './crowds';
import { extremitiesOf, plumesOf, shipsIn, thrustersOf, updateThrusts } from './plumes';
import type { Extremities, Plume, Thrust } from './plumes';
import flameFragment from './shaders/flame.frag?raw';

/** So many of the nearest ships have flames and puffs. The engines of the rest are a spot of light. */
const MAX_DETAILED = 24;
/** Of a ship's bounding radius. */
const SPOT_SHARE = 0.5;

/** Engine flames and manoeuvring puffs. */
export function createThrustLayer(stage: Stage): Layer {
  const { world } = stage;
  const batches = { flames: new GlowBatch(stage, flameFragment), glows: new GlowBatch(stage) };
  const thrusts = new Map<EntityRef, Thrust>();
  const endsByMesh: Extremities[] = [];
  const viewer = new Viewer(world);
  const palette = new Palette();

  function draw(ship: Entity, thrust: Thrust, frame: SceneFrame): void {
    const { mesh } = world.get(ship, Renderable);
    endsByMesh[mesh] ??= extremitiesOf(stage.meshes[mesh]);
    const pose = poseFromCamera(world, ship, frame);
    const { flames, puffs } = plumesOf(world, ship, { pose, thrust, ends: endsByMesh[mesh] });

    const color = toLinear(thrustersOf(world, ship).color);
    for (const flame of flames) drawFlame(batches, flame, color);
    for (const puff of puffs) drawPuff(batches.glows, puff, frame.time);
  }

  function drawSpot(ship: Entity, { camera, blend }: SceneFrame): void {
    const center = blendedPosition(world, ship, blend);
    if (!viewer.sees(vec3.subtract(center, center, camera.position), 0)) return;

    const { force, mass } = world.readColumns(RigidBody);
    const { color, acceleration, visible } = world.readColumns(Thrusters);
    const push = readVec3(vec3.create(), force, ship);
    const thrust = vec3.length(push) / (mass[ship] * acceleration[ship]);
    if (!visible[ship] || thrust < MIN_THRUST) return;

    const size = radiusOf(world, ship);
    vec3.scaleAndAdd(center, center, vec3.normalize(push, push), -size);
    const brightness = Math.min(Math.sqrt(thrust), 1);
    batches.glows.add({
      center,
      radius: SPOT_SHARE * size,
      color: palette.at(color, ship),
      brightness,
    });
  }

  return {
    afterTick: () => updateThrusts(world, thrusts, viewer.nearest(shipsIn(world), MAX_DETAILED)),
    afterJump: () => thrusts.clear(),
    update(frame) {
      batches.flames.clear();
      batches.glows.clear();
      viewer.look(frame.camera);
      for (const [ref, thrust] of thrusts) {
        const ship = world.resolve(ref);
        if (ship !== undefined && isShown(world, ship, frame)) draw(ship, thrust, frame);
      }
      if (thrusts.size < MAX_DETAILED) return;

      const { visible } = world.readColumns(Renderable);
      for (const ship of world.query(Thrusters, RigidBody, Renderable)) {
        if (visible[ship] && !thrusts.has(world.refer(ship))) drawSpot(ship, frame);
      }
    },
  };
}

function isShown(world: World, ship: Entity, { camera }: SceneFrame): boolean {
  if (camera.mode === 'cockpit' && camera.subject === ship) return false;
  const isDrawn = world.has(ship, Renderable) && world.get(ship, Renderable).visible;
  return isDrawn && thrustersOf(world, ship).visible;
}

/** Less than this is an autopilot's trembling, and is not shown. */
const MIN_THRUST = 0.02;
/** Boost may make a flame this many times its full length. */
const MAX_FLAME = 1.8;
const FLAME_LENGTH_RADII = 9;

const PUFF_COLOR: ReadonlyVec3 = [0.75, 0.85, 1];
const PUFF_CLOUDS = 5;
const PUFF_CYCLES_PER_SECOND = 5;

function drawFlame(
  { flames, glows }: { flames: GlowBatch; glows: GlowBatch },
  { mouth, exhaust, size }: Plume,
  color: ReadonlyVec3,
): void {
  const thrust = vec3.length(exhaust);
  if (thrust < MIN_THRUST) return;

  // The root makes gentle thrust plain to see.
  const power = Math.min(Math.sqrt(thrust), MAX_FLAME);
  const aft = vec3.normalize(vec3.create(), exhaust);
  const halfAxis = vec3.scale(vec3.create(), aft, (FLAME_LENGTH_RADII * size * power) / 2);
  const center = vec3.add(vec3.create(), mouth, halfAxis);
  flames.add({ center, halfAxis, radius: 1.25 * size, color, brightness: power });

  vec3.scaleAndAdd(center, mouth, aft, size);
  glows.add({ center, radius: 3 * size, color, brightness: 0.6 * power });
}

/** Clouds stream out of the mouth, swelling and thinning as they go. */
function drawPuff(glows: GlowBatch, { mouth, exhaust, size }: Plume, time: number): void {
  const thrust = vec3.length(exhaust);
  if (thrust < MIN_THRUST) return;

  const power = Math.min(Math.sqrt(thrust), 1);
  const path = vec3.scale(vec3.create(), exhaust, (size * power) / thrust);
  const halfAxis = vec3.scale(vec3.create(), path, 0.2);
  for (let cloud = 0; cloud < PUFF_CLOUDS; cloud++) {
    const along = (time * PUFF_CYCLES_PER_SECOND + cloud / PUFF_CLOUDS) % 1;
    glows.add({
      center: vec3.scaleAndAdd(vec3.create(), mouth, path, 0.15 + along),
      halfAxis,
      radius: size * (0.05 + 0.2 * along),
      color: PUFF_COLOR,
      brightness: 1.4 * power * (1 - along) ** 2,
    });
  }
}
