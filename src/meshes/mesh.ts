/** Models as plain data, for colliders and the renderer alike. The nose is +X; units are metres. */
import type { ReadonlyPose } from '../math/pose';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';

export interface Geometry {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Three to a triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
  readonly uvs?: Float32Array;
  /** Further sets, for a material whose maps do not all lie alike. */
  readonly moreUvs?: readonly Float32Array[];
  /** Linear red, green, blue and alpha for each vertex. */
  readonly colors?: Float32Array;
}

export interface ImageFile {
  /** For messages. */
  readonly name: string;
  /** A PNG, JPEG or WebP file. */
  readonly bytes: Uint8Array;
}

/** How a texture wraps and is filtered, in WebGL's constants, which glTF uses too. */
export interface Sampler {
  readonly wrapS?: number;
  readonly wrapT?: number;
  readonly magFilter?: number;
  readonly minFilter?: number;
}

/** An image as a material uses it. By default it repeats, smoothly filtered. */
export interface TextureMap extends ImageFile {
  readonly sampler?: Sampler;
  /** 0 for the geometry's `uvs`, which is the default, and from 1 for its `moreUvs`. */
  readonly uvSet?: number;
}

export const MAP_NAMES = [
  'colorMap',
  'metalRoughnessMap',
  'specularGlossinessMap',
  'normalMap',
  'glowMap',
  'occlusionMap',
  'transmissionMap',
] as const;

export type MapName = (typeof MAP_NAMES)[number];

/** glTF's metal-and-roughness material. Colours are linear. */
export interface Material extends Readonly<Partial<Record<MapName, TextureMap>>> {
  readonly color: ReadonlyVec3;
  readonly opacity: number;
  readonly metalness: number;
  readonly roughness: number;
  /** What it reflects head on. A specular-glossiness material has this in place of metalness. */
  readonly specular?: ReadonlyVec3;
  /** The share of light that passes through, as through glass. */
  readonly transmission: number;
  readonly normalScale: number;
  readonly occlusionStrength: number;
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
}

export const PLAIN_MATERIAL: Material = {
  color: [0.55, 0.57, 0.6],
  opacity: 1,
  metalness: 0.1,
  roughness: 0.6,
  transmission: 0,
  normalScale: 1,
  occlusionStrength: 1,
  glow: [0, 0, 0],
  unlit: false,
  doubleSided: false,
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  tinted: true,
};

export function imagesOf(material: Material): ImageFile[] {
  return MAP_NAMES.flatMap((name) => material[name] ?? []);
}

/** What one draw call draws. */
export interface MeshPart {
  readonly geometry: Geometry;
  readonly material: Material;
}

/** How a mesh was taken from its file: measured from `origin`, then scaled and turned. */
export interface MeshSource {
  readonly file: string;
  /** False for the whole scene. */
  readonly isNode: boolean;
  readonly origin: ReadonlyVec3;
  readonly scale: number;
  readonly rotation: ReadonlyQuat;
}

export interface Mesh {
  readonly name: string;
  readonly parts: readonly MeshPart[];
  readonly source?: MeshSource;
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
