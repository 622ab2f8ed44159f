/** Turns `<Mesh>` elements into geometry. */
import { toLinear } from '../../math/color';
import { mat4, vec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../math/vector';
import { ASTEROID_MATERIAL, asteroidGeometry } from '../../meshes/asteroid';
import { boundsOf, transformParts, wholeGeometry } from '../../meshes/geometry';
import { imagesOf, PLAIN_MATERIAL, toImageFile } from '../../meshes/mesh';
import type { Geometry, ImageFile, Mesh, MeshPart } from '../../meshes/mesh';
import * as primitives from '../../meshes/primitives';
import type { Problems } from '../diagnostic';
import type { MeshNode, MeshValues, Primitive } from '../elements';
import type { LevelFiles } from '../files';
import { COORDINATE_LIMIT, MAX_COORDINATE } from '../limits';
import { causeOf } from '../wording';

const PRIMITIVES: Record<Primitive, (values: MeshValues) => Geometry> = {
  sphere: ({ radius }) => primitives.sphereGeometry(radius),
  box: ({ size }) => primitives.boxGeometry(size),
  capsule: ({ radius, height }) => primitives.capsuleGeometry(radius, height),
  cylinder: ({ radius, height }) => primitives.cylinderGeometry(radius, height),
  cone: ({ radius, height }) => primitives.cylinderGeometry(radius, height, 0),
  torus: ({ radius, tubeRadius }) => primitives.torusGeometry(radius, tubeRadius),
  asteroid: ({ seed }) => asteroidGeometry(seed),
};

/** The turns that take each axis onto the nose. Those about Y keep the model upright. */
const ONTO_NOSE: Record<MeshValues['forward'], ReadonlyQuat> = {
  '+x': [0, 0, 0, 1],
  '-x': [0, 1, 0, 0],
  '+z': [0, Math.SQRT1_2, 0, Math.SQRT1_2],
  '-z': [0, -Math.SQRT1_2, 0, Math.SQRT1_2],
  '+y': [0, 0, -Math.SQRT1_2, Math.SQRT1_2],
  '-y': [0, 0, Math.SQRT1_2, Math.SQRT1_2],
};

/** By name. A mesh with an error is reported and left out. */
export async function buildMeshes(
  nodes: readonly MeshNode[],
  files: LevelFiles,
  problems: Problems,
): Promise<Map<string, Mesh>> {
  const meshes = new Map<string, Mesh>();
  for (const { values, given } of nodes) {
    let culprit: keyof MeshValues = 'file';
    try {
      const loaded = values.file ? await loadModel(values.file, values, files) : undefined;
      culprit = 'texture';
      const path = values.texture;
      const texture = path ? toImageFile(path, files.contents.get(path)!) : undefined;
      const mesh = lazyMesh(values.name, () =>
        (loaded ?? makePrimitive(values)).map((part) => restyle(part, values, texture)),
      );
      if (texture && !mesh.parts.every((part) => part.geometry.uvs)) {
        throw new Error('the mesh has no texture coordinates');
      }
      meshes.set(values.name, mesh);
    } catch (error) {
      const message = `${culprit}: cannot use "${values[culprit]}": ${causeOf(error)}`;
      problems.error(given.get(culprit)!, message);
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

async function loadModel(path: string, values: MeshValues, files: LevelFiles): Promise<MeshPart[]> {
  const { readGltf } = await import('../../meshes/gltf/read-gltf');
  const parts = await readGltf(path, (file) => files.read(file));
  const images = [...new Set(parts.flatMap(({ material }) => imagesOf(material)))];
  const damage = (await Promise.all(images.map((image) => files.findDamage(image)))).find(Boolean);
  if (damage) throw new Error(damage);

  const { scale, forward, origin } = values;
  const { center, halfSize } = boundsOf(wholeGeometry({ parts }).positions);
  if (!(scale * vec3.length(halfSize) <= MAX_COORDINATE)) {
    throw new Error(`at this scale it is over ${COORDINATE_LIMIT}`);
  }

  const matrix = mat4.fromQuat(mat4.create(), ONTO_NOSE[forward]);
  mat4.scale(matrix, matrix, [scale, scale, scale]);
  if (origin === 'center') mat4.translate(matrix, matrix, vec3.negate(center, center));
  return transformParts(parts, matrix);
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
      metalness: metalness ?? material.metalness,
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
