/** Buttons that add things to the level, and a box to find one. */
import { button, element } from '../../../ui/dom';
import { attempt, type Panel, type PanelHost } from './host';
import { listSections, type Item, type Section } from './palette-items';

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
    this.sections = listSections(this.host)
      .map(({ title, items }) => ({ title, items: items.filter(isWanted).slice(0, MAX_ITEMS) }))
      .filter(({ items }) => items.length > 0);
    // A button must not be replaced between its press and its release, so each looks its item up.
    if (JSON.stringify(old) === JSON.stringify(this.sections)) return;
    this.list.replaceChildren(...this.sections.map((_, index) => this.drawSection(index)));
    if (old[0]?.title !== this.sections[0]?.title) this.list.scrollTop = 0;
  }

  private drawSection(index: number): HTMLElement {
    const { title, items } = this.sections[index];
    const buttons = items.map(({ label, doc }, at) => {
      const add = (): void => {
        const item = this.sections[index].items[at];
        attempt(this.host, `Add ${label}`, (edit) => [item.add(edit)]);
        this.search.value = '';
        this.refresh();
      };
      return Object.assign(button('', add, label), { title: doc.replaceAll('`', '') });
    });
    const made = element('div', '', element('h3', 'caption', title));
    made.append(element('div', 'buttons', ...buttons));
    return Object.assign(made, { role: 'group', ariaLabel: title });
  }
}
