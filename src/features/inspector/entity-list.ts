import type { Entity, World } from '../../ecs';
import { element, setText } from '../../ui/dom';
import { meshNameOf, searchEntities } from './search';
import type { Catalogue } from './search';

const ROW_PIXELS = 20;
const ROWS_IN_VIEW = 6;
/** Browsers cannot scroll much further than this many rows. A search finds the rest. */
const MAX_ROWS = 500_000;

/** A search box over a scrolling list. Only the rows in view exist. */
export class EntityList {
  private readonly search = element('input', '');
  private readonly tally = element('span', '');
  private readonly rows = Array.from({ length: ROWS_IN_VIEW + 1 }, () => element('button', ''));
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
  private source?: { world: World; catalogue: Catalogue };

  constructor(onChoose: (entity: Entity) => void) {
    this.search.placeholder = 'Name, mesh, tag or #id';
    this.search.addEventListener('input', () => {
      this.scroller.scrollTop = 0;
      this.searchAgain();
    });
    this.scroller.style.height = `${ROWS_IN_VIEW * ROW_PIXELS}px`;
    this.scroller.addEventListener('scroll', () => this.render());
    for (const row of this.rows) row.addEventListener('click', () => onChoose(Number(row.value)));
  }

  show(world: World, catalogue: Catalogue): void {
    this.source = { world, catalogue };
    this.searchAgain();
  }

  searchAgain(): void {
    const { world, catalogue } = this.source!;
    this.found = searchEntities(world, catalogue, this.search.value);
    setText(this.tally, this.found.length.toLocaleString('en'));
    this.track.style.height = `${Math.min(this.found.length, MAX_ROWS) * ROW_PIXELS}px`;
    this.render();
  }

  highlight(entity?: Entity): void {
    this.selected = entity;
    this.render();
  }

  private render(): void {
    const { world, catalogue } = this.source!;
    const first = Math.floor(this.scroller.scrollTop / ROW_PIXELS);
    this.rows.forEach((row, offset) => {
      const entity: Entity | undefined = this.found[first + offset];
      row.hidden = entity === undefined;
      if (entity === undefined) return;

      row.value = String(entity);
      row.style.top = `${(first + offset) * ROW_PIXELS}px`;
      row.ariaCurrent = String(entity === this.selected);
      row.dataset.mesh = meshNameOf(world, catalogue, entity);
      setText(row, world.nameOf(entity) ?? `#${entity}`);
    });
  }
}
