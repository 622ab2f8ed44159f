import { Billboard, CYLINDRICAL, FACING_SCREEN } from '../../components/billboard';
import { Transform } from '../../components/transform';
import type { World } from '../../ecs';
import { rotate } from '../../math/rotation';
import { quat, readVec3, UP, vec3 } from '../../math/vector';
import { SpriteBatch } from '../../render/batches';
import { blendedPosition, blendedRotation } from '../../render/blended-pose';
import type { Layer, SceneFrame } from '../../render/layer';
import { valuesInPrefabs } from '../../render/prefab-values';
import type { Stage } from '../../render/stage';
import softGlowFragment from './shaders/soft-glow.frag?raw';

const SOFT_GLOW = { kind: 'tile', size: 128, isFloat: true, fragment: softGlowFragment } as const;

type BatchesByImage = Map<string | undefined, SpriteBatch>;

/** A batch for each image. */
export async function createBillboardLayer(stage: Stage): Promise<Layer> {
  const softGlow = stage.bake('soft glow', SOFT_GLOW);
  const batches: BatchesByImage = new Map([[undefined, new SpriteBatch(stage, softGlow)]]);
  for (const name of imagesIn(stage.world)) {
    const texture = await stage.loadTexture(name);
    batches.set(name, new SpriteBatch(stage, texture));
  }

  return {
    update(frame) {
      for (const batch of batches.values()) batch.clear();
      addBillboards(batches, stage.world, frame);
    },
  };
}

function imagesIn(world: World): Set<string> {
  const images = [
    ...Array.from(world.query(Billboard), (entity) => world.readColumns(Billboard).image[entity]),
    ...valuesInPrefabs(world, Billboard).map(({ image }) => image),
  ];
  return new Set(images.filter((image) => image !== undefined));
}

function addBillboards(
  batches: BatchesByImage,
  world: World,
  { camera, blend, time }: SceneFrame,
): void {
  const billboards = world.readColumns(Billboard);
  const { image, size, type, facing, columns, rows, frameRate, loop, startTime } = billboards;
  const { scale } = world.readColumns(Transform);
  const center = vec3.create();
  const up = vec3.create();
  const color = vec3.create();
  const rotation = quat.create();

  for (const entity of world.query(Billboard, Transform)) {
    const isCylindrical = type[entity] === CYLINDRICAL;
    const upright = isCylindrical
      ? blendedRotation(world, entity, blend, rotation)
      : camera.rotation;
    const played = Math.floor(Math.max(time - startTime[entity], 0) * frameRate[entity]);
    const frames = columns[entity] * rows[entity];

    batches.get(image[entity])?.add({
      center: vec3.subtract(center, blendedPosition(world, entity, blend, center), camera.position),
      height: size[entity] * scale[entity],
      up: rotate(up, UP, upright),
      isCylindrical,
      isFlat: facing[entity] === FACING_SCREEN,
      color: readVec3(color, billboards.color, entity),
      brightness: billboards.brightness[entity],
      opacity: billboards.opacity[entity],
      isAdditive: billboards.additive[entity] === 1,
      frame: loop[entity] ? played % frames : Math.min(played, frames - 1),
      columns: columns[entity],
      rows: rows[entity],
    });
  }
}
