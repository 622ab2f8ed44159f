/** Boxes for every attribute of the selection, and of the components, shapes or rows that it holds. */
import type { AnyField } from '../../../ecs/fields';
import { button, element, setText } from '../../../ui/dom';
import { deleteElements, insertElement } from '../gestures';
import type { LevelElement } from '../text/element';
import { isEntityElement } from '../text/poses';
import { basesOf, textOf } from '../text/values';
import { AttributeRow, type Subject } from './boxes';
import { attempt, type Panel, type PanelHost } from './host';

/** The outline has the rest. */
const MAX_PARTS = 24;

/** With more parts than this, each starts folded. */
const MAX_OPEN_PARTS = 3;

const MAX_NOTES = 3;

/** What most authors come to an entity for. */
const FIRST_KEYS = ['name', 'position', 'rotation', 'scale'];

export class Attributes implements Panel {
  readonly element = element('section', 'editor-panel attributes');

  private readonly heading = element('header', '');
  private readonly notes = element('p', 'note');
  private rows: AttributeRow[] = [];
  /** What the boxes were made for. They stay while that does, and so keep the focus. */
  private layout: unknown[] = [];

  constructor(private readonly host: PanelHost) {
    this.element.ariaLabel = 'Attributes';
    for (const event of ['text', 'level', 'selection'] as const)
      host.session.on(event, () => this.refresh());
    this.refresh();
  }

  private refresh(): void {
    const { session } = this.host;
    const { selection } = session;
    const parts = selection.length === 1 ? partsOf(selection[0]) : [];
    const layout = [
      selection.length,
      ...selection.flatMap((each) => [each, each.rule]),
      // An override takes the place of the prefab's part in the same boxes.
      ...parts.flatMap((part) => (part.rule!.once ? part.rule : [part, part.rule])),
    ];
    const isSame =
      layout.length === this.layout.length && layout.every((each, at) => each === this.layout[at]);
    this.layout = layout;
    if (!isSame) this.build(selection, parts);
    if (selection.length === 0) return;

    this.fillHeading(selection);
    const problems = [...selection, ...parts].flatMap((each) => session.problemsOf(each));
    // Those about one attribute stand under its box.
    const general = problems.filter(({ key }) => !key).slice(0, MAX_NOTES);
    setText(this.notes, general.map(({ message }) => message).join('\n'));
    this.notes.className = `note ${general[0]?.severity ?? ''}`;
    for (const row of this.rows) row.refresh();
  }

  private build(selection: readonly LevelElement[], parts: readonly LevelElement[]): void {
    // What has been typed belongs to the old selection, and is written as its box lets go.
    const focused = this.element.querySelector<HTMLElement>(':focus');
    if (focused) {
      focused.blur();
      this.layout = [];
      return this.refresh();
    }

    this.rows = [];
    if (selection.length === 0) {
      return this.element.replaceChildren(
        element('p', 'hint', 'Select something in the view, the outline or the text.'),
      );
    }
    const subject = { shown: () => selection, written: () => selection };
    this.element.replaceChildren(
      this.heading,
      this.notes,
      ...this.createRows(subject),
      ...parts.map((part) => this.createPart(selection[0], part, parts.length <= MAX_OPEN_PARTS)),
    );
  }

  private fillHeading(selection: readonly LevelElement[]): void {
    const { session } = this.host;
    const [first] = selection;
    const tags = [...new Set(selection.map(({ tag }) => tag))].join(', ');
    const { file, line } = first.file.placeAt(first.start);
    const axes = first.file.isLeftHanded ? ', left-handed' : '';
    const where = selection.length > 1 ? `${selection.length} selected` : `${file}:${line}${axes}`;
    const links = selection.length > 1 ? [] : declarationsUsedBy(first);
    const key = JSON.stringify([tags, where, links.map(({ tag, name }) => [tag, name])]);
    if (this.heading.dataset.key === key) return;

    this.heading.dataset.key = key;
    const linkTo = ({ tag, name }: LevelElement, index: number): HTMLElement => {
      const open = (): void => session.select([declarationsUsedBy(session.selection[0])[index]]);
      return Object.assign(button('', open, `${tag} ${name}`), {
        title: 'Edit it for all that use it',
      });
    };
    this.heading.replaceChildren(
      Object.assign(element('h2', '', tags), { title: first.rule?.declaration.doc ?? '' }),
      element('p', 'hint', where),
      element('div', 'buttons links', ...links.map(linkTo)),
    );
  }

  private createRows(subject: Subject, owner?: string): HTMLElement[] {
    const shown = subject.shown();
    const rules = [...new Set(shown.map(({ rule }) => rule))];
    const isShared = ([key, field]: [string, AnyField]): boolean =>
      rules.every((rule) => rule?.fields[key]?.kind === field.kind) &&
      (field.kind !== 'name' || shown.length === 1);
    const first = isEntityElement(shown[0]) ? FIRST_KEYS : [];
    const rankOf = (key: string): number =>
      first.includes(key) ? first.indexOf(key) : first.length;
    const rows = Object.entries<AnyField>(rules[0]?.fields ?? {})
      .filter(isShared)
      .sort(([a], [b]) => rankOf(a) - rankOf(b))
      .map(([key, field]) => new AttributeRow(this.host, subject, key, field, owner));
    this.rows.push(...rows);
    return rows.map((row) => row.element);
  }

  private createPart(holder: LevelElement, part: LevelElement, isOpen: boolean): HTMLElement {
    const { host } = this;
    const { rule, tag } = part;
    const current = (): LevelElement =>
      (rule!.once && partsOf(holder).find((each) => each.rule === rule)) || part;
    const isInherited = (): boolean => current().parent !== holder;

    // A copy can add rows to its prefab's, but not change those.
    if (!rule!.once && isInherited()) {
      const open = button('', () => host.session.select([part]), `Edit in ${part.parent!.name}`);
      return element('div', 'part borrowed', element('span', '', tag), open);
    }

    const subject: Subject = {
      file: holder.file,
      shown: () => [current()],
      isInherited,
      written: (edit) => [
        isInherited() ? insertElement(edit, { parent: holder }, { tag }) : current(),
      ],
    };
    const remove = (): void => {
      if (isInherited()) host.notify(`This <${tag}> is the prefab's. Remove it there.`);
      else attempt(host, `Delete ${tag}`, (edit) => deleteElements(edit, [current()]));
    };
    const remover = Object.assign(button('reset', remove, '×'), { ariaLabel: `Remove ${tag}` });
    const summary = Object.assign(element('summary', '', tag, remover), {
      title: rule!.declaration.doc,
    });
    const details = element('details', 'part', summary, ...this.createRows(subject, tag));
    details.open = isOpen;
    return details;
  }
}

/** Its components, shapes and rows, those of its prefabs first. One that overrides stands in the old one's place. */
function partsOf(holder: LevelElement): LevelElement[] {
  const parts = new Map<unknown, LevelElement>();
  const isPart = ({ rule }: LevelElement): boolean => {
    const declaration = rule?.declaration;
    return declaration?.type === 'element'
      ? declaration.family === 'shape'
      : declaration?.type === 'component';
  };
  for (const { children } of [holder, ...basesOf(holder)].reverse()) {
    for (const part of children.filter(isPart)) parts.set(part.rule!.once ? part.rule : part, part);
  }
  return [...parts.values()].slice(0, MAX_PARTS);
}

/** The prefab, meshes, models and controllers that it names. */
function declarationsUsedBy(user: LevelElement): LevelElement[] {
  return Object.entries<AnyField>(user.rule?.fields ?? {}).flatMap(([key, field]) => {
    const isName = field.kind === 'reference' || field.kind === 'references';
    if (!isName || /Entity|Group/.test(field.of)) return [];
    const text = textOf(user, key) ?? '';
    const names = field.kind === 'references' ? text.split(/\s+/) : [text];
    return names.flatMap((name) => user.file.level.declared(field.of).get(name) ?? []);
  });
}
