/** Turns a glTF file's materials into ours. */
import type { Material as GltfMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import type {
  EmissiveStrength,
  PBRSpecularGlossiness,
  Transform,
  Transmission,
} from '@gltf-transform/extensions';
import { vec3 } from '../../math/vector';
import { MAP_NAMES, PLAIN_MATERIAL, toImageFile } from '../mesh';
import type { ImageFile, MapName, Material, Sampler, TextureMap } from '../mesh';

/** Where a map's coordinates come from: a primitive's `TEXCOORD_n`, scaled, turned and moved. */
export interface UvSource {
  readonly texCoord: number;
  readonly scale: readonly number[];
  readonly rotation: number;
  readonly offset: readonly number[];
}

export interface ConvertedMaterial {
  readonly material: Material;
  /** By a map's `uvSet`. There is always a first, for a texture that the level may add. */
  readonly uvSources: readonly UvSource[];
}

/** If a model has materials of this name, an entity's tint colours those alone. */
const PAINT = /^paint\b/i;

/** Our form of each of a file's materials, and under `null` for parts that have none. */
export function convertMaterials(
  materials: GltfMaterial[],
  path: string,
): Map<GltfMaterial | null, ConvertedMaterial> {
  const hasPaint = materials.some((material) => PAINT.test(material.getName()));
  const images = new Map<Texture, ImageFile>();

  function imageOf(texture: Texture): ImageFile {
    if (!images.has(texture)) {
      const name = `${path}: ${texture.getURI() || texture.getName() || `image ${images.size}`}`;
      images.set(texture, toImageFile(name, texture.getImage() ?? new Uint8Array()));
    }
    return images.get(texture)!;
  }

  const converted = new Map<GltfMaterial | null, ConvertedMaterial>();
  const plain = { ...PLAIN_MATERIAL, color: [1, 1, 1], tinted: !hasPaint } as const;
  converted.set(null, { material: plain, uvSources: [uvSourceOf(null)] });
  for (const source of materials) {
    const { maps, uvSources } = mapsOf(source, imageOf);
    const tinted = !hasPaint || PAINT.test(source.getName());
    converted.set(source, { material: { ...factorsOf(source), ...maps, tinted }, uvSources });
  }
  return converted;
}

/** It replaces the colour, metalness and roughness, which a file may also give as a fallback. */
function specularGlossinessOf(material: GltfMaterial): PBRSpecularGlossiness | null {
  return material.getExtension('KHR_materials_pbrSpecularGlossiness');
}

function transmissionOf(material: GltfMaterial): Transmission | null {
  return material.getExtension('KHR_materials_transmission');
}

function factorsOf(material: GltfMaterial): Omit<Material, 'tinted'> {
  const glossy = specularGlossinessOf(material);
  const [red, green, blue, opacity] = glossy?.getDiffuseFactor() ?? material.getBaseColorFactor();
  const glowStrength = material
    .getExtension<EmissiveStrength>('KHR_materials_emissive_strength')
    ?.getEmissiveStrength();
  const unlit = material.getExtension('KHR_materials_unlit') !== null;
  return {
    color: [red, green, blue],
    opacity,
    metalness: glossy ? 0 : material.getMetallicFactor(),
    roughness: glossy ? 1 - glossy.getGlossinessFactor() : material.getRoughnessFactor(),
    specular: glossy?.getSpecularFactor(),
    transmission: unlit ? 0 : (transmissionOf(material)?.getTransmissionFactor() ?? 0),
    normalScale: material.getNormalScale(),
    occlusionStrength: material.getOcclusionStrength(),
    glow: vec3.scale(vec3.create(), material.getEmissiveFactor(), glowStrength ?? 1),
    unlit,
    doubleSided: material.getDoubleSided(),
    alphaMode: material.getAlphaMode().toLowerCase() as Material['alphaMode'],
    alphaCutoff: material.getAlphaCutoff(),
  };
}

type Slot = readonly [Texture | null, TextureInfo | null];

function slotsOf(material: GltfMaterial): Record<MapName, Slot | null> {
  const glossy = specularGlossinessOf(material);
  const glass = transmissionOf(material);
  return {
    colorMap: glossy
      ? [glossy.getDiffuseTexture(), glossy.getDiffuseTextureInfo()]
      : [material.getBaseColorTexture(), material.getBaseColorTextureInfo()],
    metalRoughnessMap: glossy
      ? null
      : [material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()],
    specularGlossinessMap: glossy && [
      glossy.getSpecularGlossinessTexture(),
      glossy.getSpecularGlossinessTextureInfo(),
    ],
    normalMap: [material.getNormalTexture(), material.getNormalTextureInfo()],
    glowMap: [material.getEmissiveTexture(), material.getEmissiveTextureInfo()],
    occlusionMap: [material.getOcclusionTexture(), material.getOcclusionTextureInfo()],
    transmissionMap: glass && [glass.getTransmissionTexture(), glass.getTransmissionTextureInfo()],
  };
}

/** Maps that lie alike share a set of coordinates. */
function mapsOf(
  material: GltfMaterial,
  imageOf: (texture: Texture) => ImageFile,
): { maps: Partial<Record<MapName, TextureMap>>; uvSources: UvSource[] } {
  const slots = slotsOf(material);
  const maps: Partial<Record<MapName, TextureMap>> = {};
  // The first set is the colour map's, even if there is none yet.
  const first = uvSourceOf(slots.colorMap?.[1] ?? null);
  const sources = new Map([[JSON.stringify(first), first]]);

  for (const name of MAP_NAMES) {
    const [texture, info] = slots[name] ?? [];
    if (!texture || !info) continue;
    const source = uvSourceOf(info);
    const key = JSON.stringify(source);
    sources.set(key, source);
    const uvSet = [...sources.keys()].indexOf(key);
    maps[name] = { ...imageOf(texture), sampler: samplerOf(info), uvSet };
  }
  return { maps, uvSources: [...sources.values()] };
}

function uvSourceOf(info: TextureInfo | null): UvSource {
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  return {
    texCoord: transform?.getTexCoord() ?? info?.getTexCoord() ?? 0,
    scale: transform?.getScale() ?? [1, 1],
    rotation: transform?.getRotation() ?? 0,
    offset: transform?.getOffset() ?? [0, 0],
  };
}

function samplerOf(info: TextureInfo): Sampler {
  return {
    wrapS: info.getWrapS(),
    wrapT: info.getWrapT(),
    magFilter: info.getMagFilter() ?? undefined,
    minFilter: info.getMinFilter() ?? undefined,
  };
}
