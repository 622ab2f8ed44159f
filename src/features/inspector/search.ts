import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import type { Declaration } from '../../ecs/element';
import type { Mesh } from '../../meshes/mesh';

/** What a search can go by, besides the world. */
export interface Catalogue {
  readonly meshes: readonly Mesh[];
  readonly declarations: readonly Declaration[];
}

/**
 * The entities with the text in their name or mesh, or with that tag or id.
 * Named ones come first. No text is made or compared for the nameless, who may be a million.
 */
export function searchEntities(world: World, catalogue: Catalogue, text: string): Entity[] {
  const wanted = text.trim().toLowerCase();
  const matches = (name: string): boolean => name.toLowerCase().includes(wanted);
  const all = world.query(Transform);
  const isFound = new Uint8Array((all.at(-1) ?? 0) + 1).fill(Number(wanted === ''));

  if (wanted !== '') {
    if (/^#?\d+$/.test(wanted)) isFound[Number(wanted.replace('#', ''))] = 1;
    const meshMatches = catalogue.meshes.map(({ name }) => matches(name));
    const { mesh } = world.readColumns(Renderable);
    for (const entity of world.query(Renderable))
      if (meshMatches[mesh[entity]]) isFound[entity] = 1;
    for (const declaration of catalogue.declarations) {
      // A few letters are in nearly every tag, so only a whole one counts.
      if (declaration.type === 'element' || declaration.tag.toLowerCase() !== wanted) continue;
      for (const entity of world.query(declaration)) isFound[entity] = 1;
    }
  }

  const found: Entity[] = [];
  for (const [name, entity] of world.entities.named) {
    if (isFound[entity] || matches(name)) found.push(entity);
    isFound[entity] = 0;
  }
  for (const entity of all) if (isFound[entity]) found.push(entity);
  return found;
}

export function meshNameOf(
  world: World,
  { meshes }: Pick<Catalogue, 'meshes'>,
  entity: Entity,
): string {
  return world.has(entity, Renderable) ? meshes[world.get(entity, Renderable).mesh].name : '';
}
