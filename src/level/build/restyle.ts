import { toLinear } from '../../math/color';
import type { ReadonlyVec3 } from '../../math/vector';
import type { ImageFile, MeshPart } from '../../meshes/mesh';
import type { MeshValues } from '../elements/mesh';

const WHITE: ReadonlyVec3 = [1, 1, 1];

/** Puts the looks that a `<Mesh>` sets in place of a part's own. */
export function restyle(part: MeshPart, values: MeshValues, texture?: ImageFile): MeshPart {
  const { color, opacity, metalness, roughness, glow, glowStrength } = values;
  const { surface } = part;
  return {
    ...part,
    surface: {
      ...surface,
      ...(texture && { colorMap: texture, color: WHITE }),
      ...(color && { color: toLinear(color) }),
      ...(glow && { glow: toLinear(glow, glowStrength) }),
      ...(opacity !== undefined && {
        opacity,
        alphaMode: opacity < 1 ? 'blend' : surface.alphaMode,
      }),
      metalness: metalness ?? surface.metalness,
      roughness: roughness ?? surface.roughness,
    },
  };
}
