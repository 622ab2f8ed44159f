/** The boxes for one attribute. */
import type { AnyField } from '../../../ecs/fields';
import { button, element, setText } from '../../../ui/dom';
import { GestureError, rename, setAttributes, type Edit, type Value } from '../gestures';
import { chordOf } from '../keys';
import type { LevelElement } from '../text/element';
import type { LevelFile } from '../text/file';
import { attributesFor, AXES, formatNumber, isVector, parseNumber } from '../text/values';
import { isUnset, partsOf, problemWith, textOf, writerOf } from '../text/values';
import { choicesFor, defaultText, isList } from './choices';
import type { PanelHost } from './host';
import { titleOf } from './outline-rows';

/** What a set of boxes shows and changes. */
export interface Subject {
  /** Several, for a selection of several. */
  shown(): readonly LevelElement[];
  /** The file whose axes the boxes use, if that is not the elements' own. */
  readonly file?: LevelFile;
  /** True while `shown` is a prefab's part, which the copy has yet to override. */
  isInherited?(): boolean;
  /** The elements to write to. It may have to add them. */
  written(edit: Edit): readonly LevelElement[];
}

/** No list of more is of use, and a browser is slow to show it. */
const MAX_CHOICES = 1000;

/** Of more selected elements than this, the boxes show nothing but can still set all. */
const MAX_COMPARED = 500;

let lastId = 0;

export class AttributeRow {
  readonly element = element('div', 'attribute');

  private readonly note = element('p', 'note');
  private readonly reset: HTMLButtonElement;
  private readonly refreshers: (() => void)[] = [];
  /** What is wrong with the text in a box, which has not been written. */
  private refusal?: string;

  /** `owner` goes before the names of the boxes, for a part of the selected element. */
  constructor(
    private readonly host: PanelHost,
    private readonly subject: Subject,
    private readonly key: string,
    private readonly field: AnyField,
    private readonly owner = '',
  ) {
    const unit = field.kind === 'rotation' ? 'deg' : 'unit' in field && field.unit;
    const caption = element('span', 'key', key, unit ? element('i', '', ` ${unit}`) : undefined);
    caption.title = field.doc.replaceAll('`', '');
    this.note.id = `attribute-note-${++lastId}`;
    this.reset = button('reset', () => this.write(undefined), '×');
    this.reset.title = 'Remove this attribute';
    this.reset.tabIndex = -1;
    this.element.append(
      caption,
      element('div', 'boxes', ...this.createBoxes()),
      this.reset,
      this.note,
    );
  }

  refresh(): void {
    const { key, subject } = this;
    const shown = subject.shown();
    const isWritten =
      !subject.isInherited?.() &&
      shown.some((each, index) => index > MAX_COMPARED || attributesFor(each, key).length > 0);
    const writer = writerOf(shown[0], key);
    this.element.classList.toggle('written', isWritten);
    this.element.classList.toggle('inherited', !isWritten && writer !== undefined);
    this.element.title = !isWritten && writer ? `From ${titleOf(prefabOf(writer))}` : '';
    this.reset.disabled = !isWritten;
    for (const refresh of this.refreshers) refresh();

    const problem = shown
      .flatMap((each) => this.host.session.problemsOf(each))
      .find((each) => each.key === key);
    setText(this.note, this.refusal ?? problem?.message ?? '');
    this.note.className = `note ${this.refusal ? 'error' : (problem?.severity ?? '')}`;
  }

  private get label(): string {
    return this.owner ? `${this.owner} ${this.key}` : this.key;
  }

  private createBoxes(): HTMLElement[] {
    const { field } = this;
    if (isVector(field)) return AXES.map((_, axis) => this.partBox(axis));
    if (field.kind === 'flag') return [this.checkbox()];
    if (field.kind === 'choice') return [this.dropdown(field.options)];

    const box = this.textBox(
      this.label,
      () => this.text(),
      (text) => this.writeText(text),
    );
    if (field.kind === 'color') return [this.swatch(), box];
    if (isList(field)) return [box, this.appender()];
    return ['reference', 'entity', 'file', 'text'].includes(field.kind)
      ? [box, this.suggestions(box)]
      : [box];
  }

  // Reading

  /** `undefined` where the selected elements differ. */
  private common(read: (element: LevelElement) => string): string | undefined {
    const [first, ...rest] = this.subject.shown();
    if (rest.length > MAX_COMPARED) return undefined;
    const text = read(first);
    return rest.every((each) => read(each) === text) ? text : undefined;
  }

  private text(): string | undefined {
    return this.common((each) => this.textOn(each));
  }

  private textOn(element: LevelElement): string {
    return (textOf(element, this.key) ?? defaultText(this.field)).replace(/\s*\n\s*/g, ' ');
  }

  private choices(): string[] {
    return choicesFor(this.host, this.subject.shown()[0], this.key).slice(0, MAX_CHOICES);
  }

  // Writing

  private change(gesture: (edit: Edit, element: LevelElement) => void, joins = false): void {
    const { session } = this.host;
    const gestures = (edit: Edit): void =>
      this.subject.written(edit).forEach((each) => gesture(edit, each));
    try {
      this.refusal = undefined;
      session.change(`Set ${this.label}`, gestures, joins);
    } catch (error) {
      if (!(error instanceof GestureError)) throw error;
      this.refusal = error.message;
    }
    this.refresh();
  }

  private write(value: Value | undefined, joins = false): void {
    const { key, field } = this;
    this.change((edit, element) => {
      if (field.kind === 'name') rename(edit, element, String(value ?? ''), key);
      else setAttributes(edit, element, { [key]: value });
    }, joins);
  }

  private refuses(text: string, field: AnyField): boolean {
    this.refusal = problemWith(
      text,
      field,
      textOf(this.subject.shown()[0], 'codeType')?.toLowerCase(),
    );
    if (this.refusal) this.refresh();
    return this.refusal !== undefined;
  }

  /** An empty box takes the attribute away. */
  private writeText(text: string, joins = false): void {
    const { field } = this;
    if (text === '') this.write(undefined);
    else if (!this.refuses(text, field)) this.write(this.isNumeric ? asNumber(text) : text, joins);
  }

  private get isNumeric(): boolean {
    return this.field.kind === 'number' || this.field.kind === 'integer' || isVector(this.field);
  }

  // The kinds of box

  private textBox(
    label: string,
    read: () => string | undefined,
    write: (text: string, joins?: boolean) => void,
  ): HTMLInputElement {
    const box = Object.assign(element('input', ''), {
      ariaLabel: label,
      spellcheck: false,
      autocomplete: 'off',
    });
    box.setAttribute('aria-describedby', this.note.id);
    let isTyped = false;
    const show = (): void => {
      const text = read();
      if (!isTyped) box.value = text ?? '';
      box.placeholder = text === undefined ? 'mixed' : '';
      box.ariaInvalid = `${isTyped && this.refusal !== undefined}`;
    };
    const commit = (joins = false): void => {
      if (!isTyped || this.subject.shown().some(({ exists }) => !exists)) return;
      write(box.value.trim(), joins);
      isTyped = this.refusal !== undefined;
      show();
    };
    const abandon = (): void => {
      isTyped = false;
      this.refusal = undefined;
      this.refresh();
    };

    box.addEventListener('input', () => (isTyped = true));
    box.addEventListener('change', () => commit());
    box.addEventListener('keydown', (event) => {
      const chord = chordOf(event);
      const step = this.isNumeric ? stepOf(event) : 0;
      // Saving takes in what has been typed, and undo gives that up first.
      if (chord === 'Ctrl+S') commit();
      else if (isTyped && (chord === 'Escape' || chord === 'Ctrl+Z')) {
        event.preventDefault();
        event.stopPropagation();
        abandon();
      } else if (step && parseNumber(box.value) !== undefined) {
        event.preventDefault();
        box.value = formatNumber(parseNumber(box.value)! + step);
        isTyped = true;
        commit(event.repeat);
      }
    });
    this.refreshers.push(show);
    return box;
  }

  private partBox(axis: number): HTMLElement {
    const { key, subject, owner } = this;
    const read = (): string | undefined =>
      this.common((each) =>
        isUnset(each, key) ? '' : formatNumber(partsOf(each, key, subject.file)[axis]),
      );
    const write = (text: string, joins?: boolean): void => {
      if (this.refuses(text, { ...this.field, kind: 'number' } as AnyField)) return;
      this.write(
        AXES.map((_, each) => (each === axis ? asNumber(text) : undefined)),
        joins,
      );
    };
    const box = this.textBox(`${this.label}${owner ? '.' : ' '}${AXES[axis]}`, read, write);
    box.className = AXES[axis];
    return box;
  }

  private checkbox(): HTMLElement {
    const box = Object.assign(element('input', ''), { type: 'checkbox', ariaLabel: this.label });
    box.addEventListener('change', () => this.write(`${box.checked}`));
    this.refreshers.push(() => {
      const text = this.text();
      box.indeterminate = text === undefined;
      box.checked = /^(?:true|1)$/i.test(text ?? '');
    });
    return box;
  }

  private dropdown(options: readonly string[]): HTMLElement {
    const box = element('select', '', ...options.map((option) => new Option(option)));
    box.ariaLabel = this.label;
    box.addEventListener('change', () => this.write(box.value));
    this.refreshers.push(() => {
      const text = this.text()?.toLowerCase();
      box.selectedIndex = options.findIndex((option) => option.toLowerCase() === text);
    });
    return box;
  }

  private swatch(): HTMLElement {
    const box = Object.assign(element('input', ''), { type: 'color', ariaLabel: 'Pick a colour' });
    box.addEventListener('change', () => this.write(box.value));
    this.refreshers.push(() => {
      const long = this.text()?.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3') ?? '';
      box.value = /^#[\da-f]{6}$/i.test(long) ? long : '#000000';
    });
    return box;
  }

  private suggestions(box: HTMLInputElement): HTMLElement {
    const list = Object.assign(element('datalist', ''), { id: `attribute-choices-${++lastId}` });
    box.addEventListener('focus', () => {
      list.replaceChildren(...this.choices().map((choice) => new Option(choice)));
    });
    if (this.field.kind !== 'text' || this.choices().length > 0) box.setAttribute('list', list.id);
    return list;
  }

  /** A menu that adds a name to the end of a list. */
  private appender(): HTMLElement {
    const heading = (): HTMLElement => new Option('+', '');
    const menu = element('select', 'append', heading());
    menu.ariaLabel = `Add to ${this.label}`;
    const fill = (): void =>
      menu.replaceChildren(heading(), ...this.choices().map((choice) => new Option(choice)));
    menu.addEventListener('pointerdown', fill);
    menu.addEventListener('focus', fill);
    menu.addEventListener('change', () => {
      const added = menu.value;
      menu.value = '';
      this.change((edit, each) => {
        const old = textOf(each, this.key) ?? defaultText(this.field);
        setAttributes(edit, each, { [this.key]: `${old} ${added}`.trim() });
      });
    });
    return menu;
  }
}

function prefabOf(writer: LevelElement): LevelElement {
  return writer.rule?.once ? writer.parent! : writer;
}

/** So that `1,5` is written as the file writes its numbers. One such as `6.7e-20` stays as typed. */
function asNumber(text: string): number | string {
  const value = parseNumber(text);
  const isShort = value !== undefined && !/e/i.test(text) && Number(formatNumber(value)) === value;
  return isShort ? value : text.replace(',', '.');
}

function stepOf({ key, shiftKey, altKey }: KeyboardEvent): number {
  const size = shiftKey ? 10 : altKey ? 0.1 : 1;
  return key === 'ArrowUp' ? size : key === 'ArrowDown' ? -size : 0;
}
