import { Billboard } from '../../components/billboard';
import { Transform } from '../../components/transform';
import type { Entity, Prefab, World } from '../../ecs';
import { valuesIn } from '../../ecs/prefab';
import { rotate } from '../../math/rotation';
import { NOSE, UP, vec3 } from '../../math/vector';
import { toLinear } from '../color';
import type { Frame, Layer } from '../layer';
import type { Stage } from '../stage';
import { paintTexture } from './batches/painted-texture';
import type { Pixel } from './batches/painted-texture';
import { Sprites } from './batches/sprites';
import type { Sprite } from './batches/sprites';
import { poseFromCamera } from './from-camera';

const SOFT_GLOW_PIXELS = 64;

/** One draw call for each image. */
export async function billboardLayer(stage: Stage): Promise<Layer> {
  const { world } = stage;
  const batches = new Map<string | undefined, Sprites>();
  const softGlow = stage.cached('soft glow', () => paintTexture(SOFT_GLOW_PIXELS, softGlowAt));
  batches.set(undefined, new Sprites(stage, softGlow));
  for (const name of imagesIn(world)) {
    const texture = await stage.loadTexture({ name, bytes: stage.files.get(name)! });
    batches.set(name, new Sprites(stage, texture));
  }

  return {
    update(frame) {
      const { image } = world.columns(Billboard);
      for (const entity of world.query(Billboard, Transform)) {
        batches.get(image[entity])?.add(spriteOf(world, entity, frame));
      }
      for (const batch of batches.values()) batch.flush();
    },
  };
}

/** Those of prefabs too, so that nothing has to load in mid-flight. */
function imagesIn(world: World): Set<string> {
  const inPrefab = (prefab: Prefab): (string | undefined)[] => [
    valuesIn(prefab, Billboard)?.image,
    ...(prefab.children ?? []).flatMap(inPrefab),
  ];
  const images = [
    ...Array.from(world.query(Billboard), (entity) => world.columns(Billboard).image[entity]),
    ...[...world.prefabs.values()].flatMap(inPrefab),
  ];
  return new Set(images.filter((image) => image !== undefined));
}

function spriteOf(world: World, entity: Entity, frame: Frame): Sprite {
  const billboard = world.get(entity, Billboard);
  const { position, rotation } = poseFromCamera(world, entity, frame);
  const isCylindrical = billboard.type === 'cylindrical';

  const up = rotate(vec3.create(), UP, isCylindrical ? rotation : frame.camera.rotation);
  const normal = vec3.clone(position);
  if (billboard.facing === 'screen') rotate(normal, NOSE, frame.camera.rotation);
  vec3.negate(normal, normal);
  if (isCylindrical) vec3.scaleAndAdd(normal, normal, up, -vec3.dot(normal, up));

  const { columns, rows } = billboard;
  const played = Math.floor(Math.max(frame.time - billboard.startTime, 0) * billboard.frameRate);
  return {
    center: position,
    normal: vec3.normalize(normal, normal),
    up,
    height: billboard.size * world.columns(Transform).scale[entity],
    color: toLinear(billboard.color, billboard.brightness),
    opacity: billboard.opacity,
    cover: billboard.additive ? 0 : 1,
    frame: billboard.loop ? played % (columns * rows) : Math.min(played, columns * rows - 1),
    columns,
    rows,
  };
}

function softGlowAt(x: number, y: number): Pixel {
  const inside = Math.max(1 - 2 * Math.hypot(x - 0.5, y - 0.5), 0);
  return [1, 1, 1, inside ** 3];
}
