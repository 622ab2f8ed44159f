/** Models as plain data, for colliders and the renderer alike. The nose is +X; units are metres. */
import type { ReadonlyPose } from '../math/pose';
import type { ReadonlyVec3 } from '../math/vector';

export interface Geometry {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Three to a triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
  readonly uvs?: Float32Array;
  /** Linear red, green, blue and alpha for each vertex. */
  readonly colors?: Float32Array;
}

export interface ImageFile {
  /** For messages. */
  readonly name: string;
  /** A PNG, JPEG or WebP file. */
  readonly bytes: Uint8Array;
}

/** glTF's metal-and-roughness material. Colours are linear. */
export interface Material {
  readonly color: ReadonlyVec3;
  readonly opacity: number;
  readonly metalness: number;
  readonly roughness: number;
  /** Light given off. Parts above 1 bloom. */
  readonly glow: ReadonlyVec3;
  readonly unlit: boolean;
  readonly doubleSided: boolean;
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  readonly alphaCutoff: number;
  /** Whether an entity's tint colours it: materials named `paint` if a model has any, else all. */
  readonly tinted: boolean;
  /** Adds fine cracks and pits, for a roughly round mesh. */
  readonly stony?: boolean;
  readonly colorMap?: ImageFile;
  readonly metalRoughnessMap?: ImageFile;
  readonly normalMap?: ImageFile;
  readonly glowMap?: ImageFile;
  readonly occlusionMap?: ImageFile;
}

export const PLAIN_MATERIAL: Material = {
  color: [0.55, 0.57, 0.6],
  opacity: 1,
  metalness: 0.1,
  roughness: 0.6,
  glow: [0, 0, 0],
  unlit: false,
  doubleSided: false,
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  tinted: true,
};

export function imagesOf(material: Material): ImageFile[] {
  const { colorMap, metalRoughnessMap, normalMap, glowMap, occlusionMap } = material;
  const maps = [colorMap, metalRoughnessMap, normalMap, glowMap, occlusionMap];
  return maps.filter((map) => map !== undefined);
}

/** What one draw call draws. */
export interface MeshPart {
  readonly geometry: Geometry;
  readonly material: Material;
}

export interface Mesh {
  readonly name: string;
  readonly parts: readonly MeshPart[];
  /** Endless floors, each facing its own +Y. No triangles could stand for them. */
  readonly planes?: readonly ReadonlyPose[];
}

/** The first bytes of PNG, JPEG and WebP files, read as Latin-1. */
const SIGNATURES = /^(?:\x89PNG|\xFF\xD8\xFF|RIFF.{4}WEBP)/s;

export function hasImageSignature(bytes: Uint8Array): boolean {
  return SIGNATURES.test(String.fromCharCode(...bytes.subarray(0, 12)));
}

/** Throws if the bytes are in no format that browsers are sure to decode. */
export function toImageFile(name: string, bytes: Uint8Array): ImageFile {
  if (hasImageSignature(bytes)) return { name, bytes };
  throw new Error(`the image "${name}" is not a PNG, JPEG or WebP file`);
}
