/** Turns `<Mesh>` elements into geometry. */
import { toLinear } from '../../math/color';
import { mat4, type ReadonlyVec3 } from '../../math/vector';
import { ASTEROID_MATERIAL, asteroidGeometry } from '../../meshes/asteroid';
import { transformParts } from '../../meshes/geometry';
import { PLAIN_MATERIAL, toImageFile } from '../../meshes/mesh';
import type { Geometry, ImageFile, Mesh, MeshPart } from '../../meshes/mesh';
import * as primitives from '../../meshes/primitives';
import { Refusal, type Problems } from '../diagnostic';
import type { MeshNode, MeshValues, Primitive } from '../elements';
import type { LevelFiles } from '../files';
import { causeOf } from '../wording';
import type { MeshCache } from './mesh-cache';
import { ModelLoader } from './models';

const PRIMITIVES: Record<Primitive, (values: MeshValues) => Geometry> = {
  sphere: ({ radius }) => primitives.sphereGeometry(radius),
  box: ({ size }) => primitives.boxGeometry(size),
  capsule: ({ radius, height }) => primitives.capsuleGeometry(radius, height),
  cylinder: ({ radius, height }) => primitives.cylinderGeometry(radius, height),
  cone: ({ radius, height }) => primitives.cylinderGeometry(radius, height, 0),
  torus: ({ radius, tubeRadius }) => primitives.torusGeometry(radius, tubeRadius),
  asteroid: ({ seed }) => asteroidGeometry(seed),
};

/** By name. A mesh with an error is reported and left out. */
export async function buildMeshes(
  nodes: readonly MeshNode[],
  files: LevelFiles,
  problems: Problems,
  cache: MeshCache,
): Promise<Map<string, Mesh>> {
  const meshes = new Map<string, Mesh>();
  const models = new ModelLoader(nodes, files, problems, cache);
  for (const node of nodes) {
    const { values, given } = node;
    let culprit: keyof MeshValues = 'file';
    try {
      const loaded = values.file ? await models.load(node) : undefined;
      culprit = 'texture';
      const path = values.texture;
      const texture = path ? toImageFile(path, files.contents.get(path)!) : undefined;
      const makeParts = (): MeshPart[] =>
        (loaded?.parts ?? makePrimitive(values)).map((part) => restyle(part, values, texture));
      const mesh = Object.assign(lazyMesh(values.name, makeParts), { source: loaded?.source });
      if (texture && !mesh.parts.every((part) => part.geometry.uvs)) {
        throw new Error('the mesh has no texture coordinates');
      }
      const settings = JSON.stringify([values, loaded?.source]);
      meshes.set(values.name, cache.reuse(mesh, [settings, loaded?.root, texture?.bytes]));
    } catch (error) {
      const message = `${culprit}: cannot use "${values[culprit]}": ${causeOf(error)}`;
      if (error instanceof Refusal) problems.error(error.place, error.message);
      else problems.error(given.get(culprit)!, message);
    }
  }
  return meshes;
}

function makePrimitive(values: MeshValues): MeshPart[] {
  const isAsteroid = values.primitive === 'asteroid';
  const geometry = PRIMITIVES[values.primitive](values);
  const material = isAsteroid ? ASTEROID_MATERIAL : PLAIN_MATERIAL;
  const scale = values.scale * (isAsteroid ? values.radius : 1);
  const matrix = mat4.fromScaling(mat4.create(), [scale, scale, scale]);
  return transformParts([{ geometry, material }], matrix);
}

const WHITE: ReadonlyVec3 = [1, 1, 1];

/** Puts the looks that a `<Mesh>` sets in place of a part's own. */
function restyle(part: MeshPart, values: MeshValues, texture?: ImageFile): MeshPart {
  const { color, opacity, metalness, roughness, glow, glowStrength } = values;
  const { material } = part;
  return {
    ...part,
    material: {
      ...material,
      ...(texture && { colorMap: texture, color: WHITE }),
      ...(color && { color: toLinear(color) }),
      ...(glow && { glow: toLinear(glow, glowStrength) }),
      ...(opacity !== undefined && {
        opacity,
        alphaMode: opacity < 1 ? 'blend' : material.alphaMode,
      }),
      ...(metalness !== undefined && { metalness, specular: undefined }),
      roughness: roughness ?? material.roughness,
    },
  };
}

/** A mesh that is made when first looked at. A headless run never looks at most. */
export function lazyMesh(name: string, makeParts: () => readonly MeshPart[]): Mesh {
  let parts: readonly MeshPart[] | undefined;
  return {
    name,
    get parts() {
      return (parts ??= makeParts());
    },
  };
}
