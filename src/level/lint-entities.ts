/** Lets components and controllers warn of the entities where they can do nothing. */
import type { EntityOutline, LevelOutline, Lint } from '../ecs/element';
import type { Prefab } from '../ecs/prefab';
import type { Problems } from './diagnostic';
import { quote } from './wording';

/** A prefab that nothing is known to spawn is left out, since others may build on it. */
export function lintEntities(level: LevelOutline, problems: Problems): void {
  const spawned = level.elements.flatMap(({ declaration, values }) => {
    const name = declaration.type === 'element' && declaration.spawns?.(values).prefab;
    return (name && level.prefabs.get(name)) || [];
  });
  // Copies of a prefab share its children, and an entity may have two guns.
  const given = new Set<string>();

  function visit(prefab: Prefab, ancestors: readonly Prefab[]): void {
    for (const { label, lint, values, lists } of partsToLint(prefab)) {
      const warn = (problem: string): void => {
        const message = `${label} on ${prefab.name ? quote(prefab.name) : 'this entity'} ${problem}`;
        const key = JSON.stringify([prefab.place, message]);
        if (!given.has(key)) problems.warn(prefab.place!, message);
        given.add(key);
      };
      lint({ prefab, ancestors, values, lists }, warn, level);
    }
    for (const child of prefab.children ?? []) visit(child, [prefab, ...ancestors]);
  }

  for (const root of level.entities.keys()) visit(root, []);
  for (const root of new Set(spawned)) visit(root, []);
}

type Part = Pick<EntityOutline, 'values' | 'lists'> & { label: string; lint: Lint };

function* partsToLint({ components, lists, controllers = [] }: Prefab): Iterable<Part> {
  for (const [{ tag, lint }, values] of components) {
    if (lint) yield { label: `<${tag}>`, lint, values };
  }
  for (const [{ tag, lint }, rows] of lists ?? []) {
    if (lint) yield* rows.map((values) => ({ label: `<${tag}>`, lint, values }));
  }
  for (const { controller, name = '', ...setup } of controllers) {
    const { tag, lint } = controller;
    if (lint) yield { ...setup, label: `the ${tag} ${quote(name)}`, lint };
  }
}
