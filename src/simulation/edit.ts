import type { World } from '../ecs';
import type { Edit } from '../ecs/input';
import { declarations } from './declarations';

/** An edit whose entity or field is gone does nothing, as when a recording meets a changed level. */
export function applyEdit(world: World, { entity, tag, index, field, value }: Edit): void {
  const owner = declarations.find((declaration) => declaration.tag === tag);
  if (!owner || owner.type === 'element' || !world.has(entity, owner)) return;
  if (!Object.hasOwn({ ...owner.fields, ...owner.state }, field)) return;

  const row: Record<string, unknown> | undefined =
    owner.type === 'component'
      ? world.get(entity, owner)
      : world.controllers.find(entity, owner)[index]?.self;
  if (row) row[field] = value;
}
