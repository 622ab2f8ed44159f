import type { Declaration } from '../../ecs/element';
import { Entity, Group, PhysicsEntity, Prefab } from './entities';
import { Include } from './include';
import { Mesh } from './mesh';
import { PhysicsModel } from './physics-model';
import { Scatter } from './scatter';
import { SHAPES } from './shapes';

/** The tags that the loader itself gives meaning to, in the order of the reference page. */
export const CORE_ELEMENTS: readonly Declaration[] = [
  Include,
  Mesh,
  PhysicsModel,
  ...SHAPES,
  Group,
  Entity,
  PhysicsEntity,
  Prefab,
  Scatter,
];
