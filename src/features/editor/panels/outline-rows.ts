/** Which elements the outline lists, and what it calls them. */
import { basename } from 'pathe';
import { Group } from '../../../level/elements';
import type { LevelElement } from '../text/element';
import type { LevelText } from '../text/level-text';

export class OutlineRows {
  list: LevelElement[] = [];
  filter = '';

  private readonly folded = new WeakMap<LevelElement, boolean>();

  constructor(private readonly text: LevelText) {}

  /** At first only the level's own file and its groups are open. A search opens all that it finds. */
  isOpen(element: LevelElement): boolean {
    if (this.filter) return true;
    return !(this.folded.get(element) ?? !(element === this.text.main.root || element.is(Group)));
  }

  setOpen(element: LevelElement, isOpen: boolean): void {
    this.folded.set(element, !isOpen);
  }

  update(): void {
    const { elements } = this.text;
    const shown = new Set<LevelElement>();
    const words = this.filter.toLowerCase().split(/\s+/);
    for (const element of elements) {
      const { parent } = element;
      if (!this.filter) {
        if (!parent || (shown.has(parent) && this.isOpen(parent))) shown.add(element);
        continue;
      }
      const haystack = `${element.tag} ${titleOf(element)} ${detailOf(element)}`.toLowerCase();
      if (!words.every((word) => haystack.includes(word))) continue;
      for (const each of [element, ...element.ancestors]) shown.add(each);
    }
    this.list = elements.filter((element) => shown.has(element));
  }
}

export function titleOf(element: LevelElement): string {
  if (!element.parent) return basename(element.file.path);
  return element.name || element.tag;
}

/** The attributes that tell one element from the next, the most telling first. */
const TELLING = [
  'name',
  'prefab',
  'text',
  'file',
  'event',
  'test',
  'gates',
  'mesh',
  'key',
  'count',
  'position',
];

export function detailOf(element: LevelElement): string {
  if (!element.parent) return element.name;
  if (element.name) return element.attribute('prefab')?.value ?? element.tag;
  return TELLING.map((key) => element.attribute(key)?.value).find(Boolean) ?? '';
}

/** For the colour of its mark. */
export function sortOf({ rule, parent }: LevelElement): string {
  const declaration = rule?.declaration;
  if (!parent) return 'file';
  if (declaration?.type !== 'element') return declaration?.type ?? 'unknown';
  if (['entity', 'group', 'shape'].includes(declaration.family)) return declaration.family;
  return declaration.holds.includes('condition') || declaration.family !== 'level'
    ? 'script'
    : 'declaration';
}
