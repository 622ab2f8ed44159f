/** Finds every component, controller and element, so that a new file is a new tag. */
import type { Declaration } from '../ecs/element';
import { compareTags } from '../ecs/storage';
import { checkDeclarations } from '../level/read/check-declarations';

const modules = import.meta.glob<Record<string, unknown>>(
  ['../{components,elements}/*.ts', '../controllers/*.ts', '../gameplay/*/**/*.ts', '!**/*.test.ts'],
  { eager: true },
);

function isDeclaration(value: unknown): value is Declaration {
  const type = (value as Partial<Declaration> | undefined)?.type;
  return type === 'component' || type === 'controller' || type === 'element';
}

function collect(): Declaration[] {
  const files = new Map<Declaration, string>();
  for (const [path, exports] of Object.entries(modules)) {
    const file = path.replace('../', 'src/');
    for (const each of Object.values(exports).filter(isDeclaration)) files.set(each, file);
  }
  checkDeclarations(files);
  return [...files.keys()].sort(compareTags);
}

export const declarations: readonly Declaration[] = collect();
