import { exp, ln } from '../../math/scalar';
import type { ReadonlyVec3 } from '../../math/vector';
import type { MeshPart, Picture } from '../../meshes/mesh';
import type { MeshValues } from '../elements/mesh';

const WHITE: ReadonlyVec3 = [1, 1, 1];

/** Puts the looks that a `<Mesh>` sets in place of a part's own. */
export function restyle(part: MeshPart, values: MeshValues, texture?: Picture): MeshPart {
  const { color, opacity, metalness, roughness, glow, glowStrength } = values;
  const { surface } = part;
  return {
    ...part,
    surface: {
      ...surface,
      ...(texture && { colorMap: texture, color: WHITE }),
      ...(color && { color: toLinear(color) }),
      ...(glow && { glow: toLinear(glow).map((each) => each * glowStrength) }),
      ...(opacity !== undefined && {
        opacity,
        alphaMode: opacity < 1 ? 'blend' : surface.alphaMode,
      }),
      metalness: metalness ?? surface.metalness,
      roughness: roughness ?? surface.roughness,
    },
  };
}

/** The sRGB transfer function. */
function toLinear(color: ReadonlyVec3): number[] {
  return Array.from(color, (part) =>
    part <= 0.04045 ? part / 12.92 : exp(2.4 * ln((part + 0.055) / 1.055)),
  );
}
