/** The files as a tree. Only the rows in view exist, as there may be tens of thousands. */
import { button, element } from '../../../ui/dom';
import { moveElements, type Slot } from '../gestures';
import type { LevelElement } from '../text/element';
import type { Commands } from './commands';
import { commandButtons } from './file-bar';
import { attempt, type Panel, type PanelHost } from './host';
import { createLevel } from './new-level';
import { detailOf, OutlineRows, sortOf, titleOf } from './outline-rows';

/** In CSS pixels, as `panels.css` has them. */
const ROW_HEIGHT = 22;
const INDENT = 14;
const DRAG_DISTANCE = 6;

/** Where dragged rows would go, beside or in another. */
interface Drop {
  readonly row: LevelElement;
  readonly where: 'before' | 'inside' | 'after';
}

export class Outline implements Panel {
  readonly element = element('section', 'editor-panel outline');

  private readonly tree = element('div', 'tree');
  private readonly sheet = element('div', '');
  private readonly rows: OutlineRows;
  /** The row that the keys act on, and the other end of a range. */
  private cursor?: LevelElement;
  private anchor?: LevelElement;
  private press?: { readonly row: LevelElement; readonly y: number; isDrag: boolean };
  private drop?: Drop;

  constructor(
    private readonly host: PanelHost,
    commands: Commands,
  ) {
    const { session } = host;
    const { tree } = this;
    this.rows = new OutlineRows(session.text);
    const search = Object.assign(element('input', ''), {
      type: 'search',
      placeholder: 'Find',
      ariaLabel: 'Find in the outline',
      oninput: () => {
        this.rows.filter = search.value.trim();
        this.update();
      },
    });
    const actions = [commands.duplicate, commands.group, commands.ungroup, commands.delete];
    Object.assign(tree, {
      role: 'tree',
      ariaLabel: 'Outline',
      ariaMultiSelectable: 'true',
      tabIndex: 0,
    });
    tree.append(this.sheet);
    const header = element(
      'div',
      'buttons',
      search,
      button('', () => void createLevel(host), 'New level'),
    );
    this.element.append(header, tree, element('div', 'buttons', ...commandButtons(host, actions)));

    tree.addEventListener('scroll', () => this.draw());
    tree.addEventListener('keydown', (event) => this.onKey(event));
    tree.addEventListener('pointerdown', (event) => this.onPress(event));
    tree.addEventListener('pointermove', (event) => this.onMove(event));
    tree.addEventListener('pointerup', (event) => this.onRelease(event));
    tree.addEventListener('pointercancel', () => this.endPress());
    tree.addEventListener('dblclick', () => host.frameSelection());
    new ResizeObserver(() => this.draw()).observe(tree);
    session.on('text', () => this.update());
    session.on('level', () => this.update());
    session.on('disk', () => this.draw());
    session.on('selection', () => this.followSelection());
    this.followSelection();
  }

  private update(): void {
    this.rows.update();
    this.sheet.style.height = `${this.rows.list.length * ROW_HEIGHT}px`;
    this.draw();
  }

  private followSelection(): void {
    const { selection } = this.host.session;
    if (!selection.includes(this.cursor!)) this.anchor = this.cursor = selection.at(-1);
    for (const ancestor of this.cursor?.ancestors ?? []) this.rows.setOpen(ancestor, true);
    this.update();

    const top = this.rows.list.indexOf(this.cursor!) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.tree;
    if (top >= 0 && clientHeight > 0) {
      this.tree.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
      this.draw();
    }
  }

  private draw(): void {
    const { scrollTop, clientHeight } = this.tree;
    const first = Math.floor(scrollTop / ROW_HEIGHT);
    const shown = this.rows.list.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1);
    const selected = new Set(this.host.session.selection);
    this.sheet.replaceChildren(
      ...shown.map((row, at) => this.drawRow(row, first + at, selected.has(row))),
    );
    const current = this.sheet.querySelector('.current');
    this.tree.setAttribute('aria-activedescendant', current?.id ?? '');
  }

  private drawRow(row: LevelElement, index: number, isSelected: boolean): HTMLElement {
    const depth = row.ancestors.length;
    const isUnsaved = !row.parent && row.file.isDirty;
    const made = element(
      'div',
      `row ${sortOf(row)}`,
      element('span', 'twist'),
      element('span', 'title', titleOf(row), isUnsaved && ' •'),
      element('span', 'detail', detailOf(row)),
    );
    Object.assign(made, {
      id: `outline-row-${index}`,
      role: 'treeitem',
      ariaLabel: titleOf(row),
      ariaLevel: `${depth + 1}`,
      ariaSelected: `${isSelected}`,
      ariaExpanded: row.children.length > 0 ? `${this.rows.isOpen(row)}` : null,
    });
    Object.assign(made.style, {
      top: `${index * ROW_HEIGHT}px`,
      paddingLeft: `${depth * INDENT}px`,
    });
    const severities = this.host.session.problemsOf(row).map(({ severity }) => severity);
    made.classList.add(...severities);
    if (row === this.cursor) made.classList.add('current');
    if (row === this.drop?.row) made.classList.add(`drop-${this.drop.where}`);
    return made;
  }

  /** With Shift a range from the last plain choice, and with Ctrl one more or one less. */
  private choose(row: LevelElement, event: KeyboardEvent | MouseEvent): void {
    const { session } = this.host;
    const { list } = this.rows;
    const ends = [list.indexOf(this.anchor!), list.indexOf(row)];
    this.cursor = row;
    if (event.shiftKey && ends[0] >= 0) {
      return session.select(list.slice(Math.min(...ends), Math.max(...ends) + 1));
    }
    this.anchor = row;
    const others = session.selection.filter((each) => each !== row);
    if (!event.ctrlKey && !event.metaKey) session.select([row]);
    else session.select(others.length < session.selection.length ? others : [...others, row]);
  }

  private fold(row: LevelElement, isOpen: boolean): void {
    this.rows.setOpen(row, isOpen);
    this.update();
  }

  // Keys

  private onKey(event: KeyboardEvent): void {
    const { list } = this.rows;
    const row = this.cursor ?? list[0];
    const at = list.indexOf(this.cursor!);
    const page = Math.floor(this.tree.clientHeight / ROW_HEIGHT);
    const isOpen = row?.children.length > 0 && this.rows.isOpen(row);
    const go = (index: number): void =>
      this.choose(list[Math.max(0, Math.min(index, list.length - 1))], event);
    const plain: Record<string, () => void> = {
      ArrowUp: () => go(at - 1),
      ArrowDown: () => go(at + 1),
      PageUp: () => go(at - page),
      PageDown: () => go(at + page),
      Home: () => go(0),
      End: () => go(Infinity),
      ArrowLeft: () => (isOpen ? this.fold(row, false) : go(list.indexOf(row.parent ?? row))),
      ArrowRight: () => (isOpen ? go(at + 1) : this.fold(row, true)),
      Enter: () => this.host.frameSelection(),
    };
    const action = event.altKey ? this.moveFor(event.key) : plain[event.key];
    if (!action || !row) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** Alt and an arrow move the selection among its siblings, out of its parent, or into the one before. */
  private moveFor(key: string): (() => void) | undefined {
    const selection = this.host.session.selection.toSorted((a, b) => a.start - b.start);
    const parent = selection[0]?.parent;
    if (!parent || !key.startsWith('Arrow')) return undefined;
    const before = parent.children[parent.children.indexOf(selection[0]) - 1];
    const after = parent.children.find(({ start }) => start >= selection.at(-1)!.end);
    const slots: Record<string, Slot | undefined> = {
      ArrowUp: before && { parent, before },
      ArrowDown: after && { parent, after },
      ArrowLeft: parent.parent && { parent: parent.parent, after: parent },
      ArrowRight: before && { parent: before },
    };
    return () => slots[key] && this.moveSelection(slots[key]);
  }

  private moveSelection(slot: Slot): void {
    attempt(this.host, 'Move in the outline', (edit) =>
      moveElements(edit, this.host.session.selection, slot),
    );
    this.followSelection();
  }

  // The pointer

  /** In rows, with the fraction. */
  private heightOf({ clientY }: PointerEvent): number {
    return (clientY - this.sheet.getBoundingClientRect().top) / ROW_HEIGHT;
  }

  private onPress(event: PointerEvent): void {
    const row = this.rows.list[Math.floor(this.heightOf(event))];
    const target = event.target as Element;
    if (event.button !== 0 || !row || target === this.tree) return;
    // The rows are drawn afresh, so the one that was pressed cannot pass the focus up.
    event.preventDefault();
    this.tree.focus();
    this.tree.setPointerCapture(event.pointerId);
    if (target.matches('[aria-expanded] > .twist')) return this.fold(row, !this.rows.isOpen(row));
    if (event.shiftKey || event.ctrlKey || event.metaKey) return this.choose(row, event);

    // One of several stays among them until it turns out not to be dragged.
    if (!this.host.session.selection.includes(row)) this.choose(row, event);
    this.press = { row, y: event.clientY, isDrag: false };
  }

  private onMove(event: PointerEvent): void {
    const { press, tree } = this;
    if (!press) return;
    press.isDrag ||= Math.abs(event.clientY - press.y) > DRAG_DISTANCE;
    if (!press.isDrag) return;

    const { top, bottom, left, right } = tree.getBoundingClientRect();
    if (event.clientY < top + ROW_HEIGHT) tree.scrollTop -= ROW_HEIGHT;
    if (event.clientY > bottom - ROW_HEIGHT) tree.scrollTop += ROW_HEIGHT;
    const isOver = event.clientX >= left && event.clientX <= right;
    this.drop = isOver ? this.dropAt(this.heightOf(event), press.row) : undefined;
    this.draw();
  }

  private dropAt(height: number, dragged: LevelElement): Drop | undefined {
    const row = this.rows.list[Math.floor(height)];
    if (!row || this.host.session.selection.includes(row)) return undefined;
    const fraction = height % 1;
    const isInside =
      !row.parent || (row.rule?.children.has(dragged.rule!) && Math.abs(fraction - 0.5) < 0.3);
    return { row, where: isInside ? 'inside' : fraction < 0.5 ? 'before' : 'after' };
  }

  private onRelease(event: PointerEvent): void {
    const { press, drop } = this;
    this.endPress();
    if (press && !press.isDrag) this.choose(press.row, event);
    if (!drop) return;
    const { row, where } = drop;
    this.moveSelection(
      where === 'inside' ? { parent: row } : { parent: row.parent!, [where]: row },
    );
  }

  private endPress(): void {
    const wasMarked = this.drop !== undefined;
    this.press = this.drop = undefined;
    if (wasMarked) this.draw();
  }
}
