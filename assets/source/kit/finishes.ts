/** What the models are made of. Each material is one draw call; a finish is a colour of one. */
import type { ReadonlyVec3 } from '../../../src/math/vector';

export interface Material {
  readonly name: string;
  readonly metalness: number;
  readonly roughness: number;
  /** Whether it carries the texture of fine panel lines. */
  readonly panelled?: boolean;
  readonly glow?: ReadonlyVec3;
}

/** Colours are linear. */
export interface Finish {
  readonly material: Material;
  readonly color: ReadonlyVec3;
}

const HULL: Material = { name: 'hull', metalness: 0.35, roughness: 0.42, panelled: true };
const METAL: Material = { name: 'metal', metalness: 0.6, roughness: 0.38 };

export function hullColor(...color: [number, number, number]): Finish {
  return { material: HULL, color };
}

function light(name: string, glow: ReadonlyVec3): Finish {
  return { material: { name, metalness: 0, roughness: 1, glow }, color: [0, 0, 0] };
}

export function isLight({ material }: Finish): boolean {
  return material.glow !== undefined && !material.panelled;
}

export const WHITE = hullColor(0.52, 0.54, 0.57);
export const GREY = hullColor(0.15, 0.165, 0.195);
export const CHARCOAL = hullColor(0.045, 0.05, 0.065);

/** The engine multiplies a material of this name by the entity's tint. */
export const PAINT: Finish = { material: { ...HULL, name: 'paint' }, color: [0.68, 0.68, 0.68] };

export const STEEL: Finish = { material: METAL, color: [0.24, 0.245, 0.27] };
export const IRON: Finish = { material: METAL, color: [0.06, 0.063, 0.072] };
export const GOLD: Finish = { material: METAL, color: [0.6, 0.34, 0.09] };

export const GLASS: Finish = {
  material: { name: 'glass', metalness: 0.6, roughness: 0.2 },
  color: [0.03, 0.1, 0.22],
};

export const BLUE_LIGHT = light('blue light', [0.08, 0.75, 3.2]);
export const WARM_LIGHT = light('warm light', [2.4, 1.15, 0.32]);
export const RED_LIGHT = light('red light', [3.2, 0.08, 0.025]);
export const GREEN_LIGHT = light('green light', [0.04, 2.4, 0.2]);
