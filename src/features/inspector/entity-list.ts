/** Searching for entities, and the list of those found. */
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import type { Declaration } from '../../ecs/element';
import { listsOf } from '../../level/read/grammar';
import type { Mesh } from '../../meshes/mesh';
import { element, setText } from '../../ui/dom';

/** The list's height, and that of a row for a mouse and for a finger. */
const LIST_PIXELS = 120;
const ROW_PIXELS = { fine: 20, coarse: 40 };
/** Browsers cannot scroll much further than this many rows. A search finds the rest. */
const MAX_ROWS = 500_000;

/** What a search can go by, besides the world. */
export interface SearchScope {
  readonly meshes: readonly Mesh[];
  readonly declarations: readonly Declaration[];
}

/** A search box over a scrolling list. Only the rows in view exist. */
export class EntityList {
  private readonly rowPixels =
    ROW_PIXELS[matchMedia('(pointer: coarse)').matches ? 'coarse' : 'fine'];
  private readonly search = element('input', '');
  private readonly tally = element('span', '');
  private readonly rows = Array.from({ length: LIST_PIXELS / this.rowPixels + 1 }, () =>
    element('button', ''),
  );
  private readonly track = element('div', '', ...this.rows);
  private readonly scroller = element('div', 'entities', this.track);
  readonly element = element(
    'div',
    'entity-list',
    element('label', '', this.search, this.tally),
    this.scroller,
  );

  private found: Entity[] = [];
  private selected?: Entity;
  private source?: { world: World; scope: SearchScope };

  constructor(onChoose: (entity: Entity) => void) {
    this.search.placeholder = 'Name, mesh, tag or #id';
    this.search.addEventListener('input', () => {
      this.scroller.scrollTop = 0;
      this.searchAgain();
    });
    this.scroller.style.height = `${LIST_PIXELS}px`;
    this.scroller.style.lineHeight = `${this.rowPixels}px`;
    this.scroller.addEventListener('scroll', () => this.render());
    for (const row of this.rows) row.addEventListener('click', () => onChoose(Number(row.value)));
  }

  show(world: World, scope: SearchScope): void {
    this.source = { world, scope };
    this.searchAgain();
  }

  searchAgain(): void {
    const { world, scope } = this.source!;
    this.found = searchEntities(world, scope, this.search.value);
    setText(this.tally, this.found.length.toLocaleString('en'));
    this.track.style.height = `${Math.min(this.found.length, MAX_ROWS) * this.rowPixels}px`;
    this.render();
  }

  highlight(entity?: Entity): void {
    this.selected = entity;
    this.render();
  }

  private render(): void {
    const { world, scope } = this.source!;
    const first = Math.floor(this.scroller.scrollTop / this.rowPixels);
    this.rows.forEach((row, offset) => {
      const entity: Entity | undefined = this.found[first + offset];
      row.hidden = entity === undefined;
      if (entity === undefined) return;

      row.value = String(entity);
      row.style.top = `${(first + offset) * this.rowPixels}px`;
      row.ariaCurrent = String(entity === this.selected);
      row.dataset.mesh = meshNameOf(world, scope, entity);
      setText(row, world.nameOf(entity) ?? `#${entity}`);
    });
  }
}

/**
 * The entities with the text in their name or mesh, or with that tag or id.
 * Named ones come first. No text is made or compared for the nameless, who may be a million.
 */
export function searchEntities(world: World, scope: SearchScope, text: string): Entity[] {
  const wanted = text.trim().toLowerCase();
  const matches = (name: string): boolean => name.toLowerCase().includes(wanted);
  const all = world.query(Transform);
  const isFound = new Uint8Array((all.at(-1) ?? 0) + 1).fill(Number(wanted === ''));

  if (wanted !== '') {
    if (/^#?\d+$/.test(wanted)) isFound[Number(wanted.replace('#', ''))] = 1;
    const meshMatches = scope.meshes.map(({ name }) => matches(name));
    const { mesh } = world.readColumns(Renderable);
    for (const entity of world.query(Renderable))
      if (meshMatches[mesh[entity]]) isFound[entity] = 1;
    for (const declaration of scope.declarations.flatMap((each) => [each, ...listsOf(each)])) {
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
  { meshes }: Pick<SearchScope, 'meshes'>,
  entity: Entity,
): string {
  return world.has(entity, Renderable) ? meshes[world.get(entity, Renderable).mesh].name : '';
}
