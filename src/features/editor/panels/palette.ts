/** All that can be added: copies of what the level declares, and every tag that may stand there. */
import { basename, isAbsolute } from 'pathe';
import { Group } from '../../../level/elements';
import type { Rule } from '../../../level/read/grammar';
import { button, element } from '../../../ui/dom';
import { addElement, addModel, includeOf, instanceOf, slotFor } from '../gestures';
import type { Edit, NewElement, Slot } from '../gestures';
import { hasRoom } from '../gestures/insert';
import type { LevelElement } from '../text/element';
import { attempt, type Panel, type PanelHost } from './host';
import { titleOf } from './outline-rows';

interface Item {
  readonly label: string;
  readonly doc: string;
  add(edit: Edit): LevelElement;
}

type Section = [title: string, items: Item[]];

/** A search finds the rest. */
const MAX_ITEMS = 100;

export class Palette implements Panel {
  readonly element = element('section', 'editor-panel palette');

  private readonly search = element('input', '');
  private readonly list = element('div', 'sections');
  private sections: Section[] = [];

  constructor(private readonly host: PanelHost) {
    const { search, list } = this;
    Object.assign(search, {
      type: 'search',
      placeholder: 'Add…',
      ariaLabel: 'Find something to add',
    });
    this.element.ariaLabel = 'Palette';
    this.element.append(search, list);

    search.addEventListener('input', () => this.refresh());
    search.addEventListener('keydown', ({ key }) => key === 'Enter' && this.bestMatch()?.click());
    for (const event of ['level', 'selection'] as const)
      host.session.on(event, () => this.refresh());
    // Files may have been added to the project since.
    window.addEventListener('focus', () => void host.disk.relist().then(() => this.refresh()));
    this.refresh();
  }

  private bestMatch(): HTMLElement | undefined {
    const buttons = [...this.list.querySelectorAll('button')];
    const wanted = this.search.value.trim().toLowerCase();
    return buttons.find((each) => each.textContent.toLowerCase() === wanted) ?? buttons[0];
  }

  private refresh(): void {
    const wanted = this.search.value.trim().toLowerCase();
    const isWanted = ({ label }: Item): boolean => label.toLowerCase().includes(wanted);
    const old = this.sections;
    this.sections = this.listSections()
      .map(([title, items]): Section => [title, items.filter(isWanted).slice(0, MAX_ITEMS)])
      .filter(([, items]) => items.length > 0);
    // A button must not be replaced between its press and its release.
    if (JSON.stringify(old) === JSON.stringify(this.sections)) return;

    this.list.replaceChildren(
      ...this.sections.map(([title, items], section) => {
        const buttons = items.map(({ label, doc }, index) => {
          const add = (): void =>
            attempt(this.host, `Add ${label}`, (edit) => [
              this.sections[section][1][index].add(edit),
            ]);
          return Object.assign(button('', add, label), { title: doc.replaceAll('`', '') });
        });
        const made = element(
          'div',
          '',
          element('h3', 'caption', title),
          element('div', 'buttons', ...buttons),
        );
        return Object.assign(made, { role: 'group', ariaLabel: title });
      }),
    );
  }

  private listSections(): Section[] {
    const { text, selection } = this.host.session;
    const { root } = text.main;
    const selected = selection.at(-1);
    const parent = selected?.parent;
    const sections: Section[] = [
      ['Prefabs', this.instances('Prefab')],
      ['Meshes', this.instances('Mesh')],
    ];
    if (parent)
      sections.push([`In ${titleOf(selected)}`, this.tags(selected, () => ({ parent: selected }))]);
    if (parent?.parent)
      sections.push([
        `After ${titleOf(selected!)}`,
        this.tags(parent, () => ({ parent, after: selected })),
      ]);
    // What a step or a row can have next is more likely wanted than another entity.
    if (parent && !selected.rule?.fields.prefab && !selected.is(Group))
      sections.push(...sections.splice(0, 2));
    if (root) sections.push(['In the level', this.tags(root, (tag) => slotFor(text, tag))]);
    return [
      ...sections,
      ['Models in assets', this.models()],
      ['Files to include', this.includes()],
    ];
  }

  private item(
    label: string,
    doc: string,
    make: () => NewElement,
    slotOf: (tag: string) => Slot,
  ): Item {
    const add = (edit: Edit): LevelElement => {
      const added = make();
      return addElement(edit, slotOf(added.tag), added, this.host.placement());
    };
    return { label, doc, add };
  }

  private tags(parent: LevelElement, slotOf: (tag: string) => Slot): Item[] {
    const rules: Rule[] = [...(parent.rule?.children ?? [])].filter(({ tag }) =>
      hasRoom(parent, tag),
    );
    return rules
      .map(({ tag, declaration }) => this.item(tag, declaration.doc, () => ({ tag }), slotOf))
      .sort((a, b) => a.label.localeCompare(b.label));
  }

  private instances(kind: string): Item[] {
    return Array.from(this.host.session.text.declared(kind), ([name, declaration]) =>
      this.item(
        name,
        `A copy, from ${declaration.file.path}`,
        () => instanceOf(declaration),
        (tag) => this.slotNearSelection(tag),
      ),
    );
  }

  /** In the selected group, or after the selected entity, if that is in the level's own file. */
  private slotNearSelection(tag: string): Slot {
    const { text, selection } = this.host.session;
    const selected = selection.at(-1);
    if (selected?.file !== text.main) return slotFor(text, tag);
    if (selected.is(Group)) return { parent: selected };
    const { parent } = selected;
    const isPeer =
      selected.rule?.fields.physicsModel &&
      selected.rule.parents.size > 1 &&
      (parent?.is(Group) || parent === text.main.root);
    return isPeer ? { parent: parent!, after: selected } : slotFor(text, tag);
  }

  private models(): Item[] {
    const { session, disk } = this.host;
    const declared = Array.from(
      session.text.declared('Mesh').values(),
      (mesh) => mesh.attribute('file')?.value,
    );
    return disk.listing.assets
      .filter((name) => /\.(?:glb|gltf)$/i.test(name) && !declared.includes(name))
      .map((name) => ({
        label: name,
        doc: 'Declares it with a collider, and places it. A .glb can also be dropped on the page.',
        add: (edit) => addModel(edit, name, this.host.placement()),
      }));
  }

  /** Those in folders of their own; the rest are levels. */
  private includes(): Item[] {
    const { text } = this.host.session;
    if (isAbsolute(text.main.path)) return [];
    return this.host.disk.listing.levels
      .filter(
        (path) =>
          path !== `levels/${basename(path)}` && !text.files.some((file) => file.path === path),
      )
      .map((path) =>
        this.item(
          path.replace('levels/', ''),
          'Includes it.',
          () => includeOf(text, path),
          (tag) => slotFor(text, tag),
        ),
      );
  }
}
