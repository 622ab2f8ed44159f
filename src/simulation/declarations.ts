/** Finds every component, controller and element, so that a new file is a new tag. */
import type { Declaration } from '../ecs/element';
import { compareTags } from '../ecs/storage';

const modules = import.meta.glob<Record<string, unknown>>(
  ['../components/*.ts', '../controllers/*.ts', '../gameplay/*/**/*.ts', '!**/*.test.ts'],
  { eager: true },
);

function isDeclaration(value: unknown): value is Declaration {
  const type = (value as Partial<Declaration> | undefined)?.type;
  return type === 'component' || type === 'controller' || type === 'element';
}

function collect(): Declaration[] {
  const found = new Map<string, { declaration: Declaration; file: string }>();
  for (const [path, exports] of Object.entries(modules)) {
    const file = path.replace('../', 'src/');
    for (const declaration of Object.values(exports).filter(isDeclaration)) {
      const key = declaration.tag.toLowerCase();
      const rival = found.get(key);
      if (rival && rival.declaration !== declaration) {
        throw new Error(`${rival.file} and ${file} both declare the tag ${declaration.tag}`);
      }
      found.set(key, { declaration, file });
    }
  }
  return [...found.values()].map(({ declaration }) => declaration).sort(compareTags);
}

export const declarations: readonly Declaration[] = collect();
