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

const HULL: Material = { name: 'hull', metalness: 0.25, roughness: 0.5, panelled: true };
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

export const WHITE = hullColor(0.74, 0.76, 0.78);
export const GREY = hullColor(0.3, 0.33, 0.37);
export const CHARCOAL = hullColor(0.075, 0.085, 0.105);

/** The engine multiplies a material of this name by the entity's tint. */
export const PAINT: Finish = { material: { ...HULL, name: 'paint' }, color: [0.9, 0.9, 0.9] };

export const STEEL: Finish = { material: METAL, color: [0.42, 0.43, 0.46] };
export const IRON: Finish = { material: METAL, color: [0.06, 0.063, 0.072] };
export const GOLD: Finish = { material: METAL, color: [0.85, 0.52, 0.15] };

export const GLASS: Finish = {
  material: { name: 'glass', metalness: 0.6, roughness: 0.2 },
  color: [0.03, 0.1, 0.22],
};

export const BLUE_LIGHT = light('blue light', [0.25, 1.3, 3]);
export const WARM_LIGHT = light('warm light', [2.2, 1.45, 0.65]);
export const RED_LIGHT = light('red light', [3, 0.22, 0.08]);
export const GREEN_LIGHT = light('green light', [0.15, 2.4, 0.6]);
