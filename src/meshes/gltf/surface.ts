import type { Material, Texture } from '@gltf-transform/core';
import type { EmissiveStrength } from '@gltf-transform/extensions';
import { vec3 } from '../../math/vector';
import { PLAIN_SURFACE, toImageFile } from '../mesh';
import type { ImageFile, Surface } from '../mesh';

/** If a model has materials of this name, an entity's tint colours those alone. */
const PAINT = /^paint\b/i;

/** The surface for each of a file's materials, and under `null` for parts that have none. */
export function surfacesOf(materials: Material[], path: string): Map<Material | null, Surface> {
  const hasPaint = materials.some((material) => PAINT.test(material.getName()));
  const pictures = new Map<Texture, ImageFile>();

  function pictureOf(texture: Texture | null): ImageFile | undefined {
    if (!texture) return undefined;
    if (!pictures.has(texture)) {
      const name = `${path}: ${texture.getURI() || texture.getName() || `image ${pictures.size}`}`;
      pictures.set(texture, toImageFile(name, texture.getImage() ?? new Uint8Array()));
    }
    return pictures.get(texture);
  }

  const surfaces = new Map<Material | null, Surface>();
  surfaces.set(null, { ...PLAIN_SURFACE, color: [1, 1, 1], tinted: !hasPaint });
  for (const material of materials) {
    const [red, green, blue, opacity] = material.getBaseColorFactor();
    const glowStrength = material
      .getExtension<EmissiveStrength>('KHR_materials_emissive_strength')
      ?.getEmissiveStrength();
    surfaces.set(material, {
      color: [red, green, blue],
      opacity,
      metalness: material.getMetallicFactor(),
      roughness: material.getRoughnessFactor(),
      glow: vec3.scale(vec3.create(), material.getEmissiveFactor(), glowStrength ?? 1),
      unlit: material.getExtension('KHR_materials_unlit') !== null,
      doubleSided: material.getDoubleSided(),
      alphaMode: material.getAlphaMode().toLowerCase() as Surface['alphaMode'],
      alphaCutoff: material.getAlphaCutoff(),
      tinted: !hasPaint || PAINT.test(material.getName()),
      colorMap: pictureOf(material.getBaseColorTexture()),
      metalRoughnessMap: pictureOf(material.getMetallicRoughnessTexture()),
      normalMap: pictureOf(material.getNormalTexture()),
      glowMap: pictureOf(material.getEmissiveTexture()),
      occlusionMap: pictureOf(material.getOcclusionTexture()),
    });
  }
  return surfaces;
}
