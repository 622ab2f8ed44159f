import type { Entity, World } from '../../../ecs';
import { COLORS } from '../../../ui/theme';
import { stanceOf } from '../view';

const STANCE_COLORS = {
  friend: COLORS.accent,
  hostile: COLORS.danger,
  neutral: COLORS.ink,
};

export function stanceColor(world: World, viewer: Entity, other: Entity): number {
  return STANCE_COLORS[stanceOf(world, viewer, other)];
}

export function healthColor(fraction: number): number {
  if (fraction < 0.25) return COLORS.danger;
  return fraction < 0.5 ? COLORS.warn : COLORS.good;
}
