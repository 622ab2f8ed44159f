/** The selected entity's live fields, in Tweakpane. */
import { Pane, type BindingParams, type FolderApi, type SliderInputBindingApi } from 'tweakpane';
import { Transform } from '../../components/transform';
import type { AnyField, Entity } from '../../ecs';
import { isList } from '../../ecs/component';
import { partsOf, type Editor, type Part } from './editor';

/** A folder of live fields for each part of one entity. */
export class EntityPane {
  private readonly pane: Pane;
  private readonly controls: FieldControl[] = [];
  private readonly signature: string;

  /** `openTitles` remembers which folders the user likes open, from one entity to the next. */
  constructor(
    container: HTMLElement,
    private readonly editor: Editor,
    private readonly entity: Entity,
    private readonly openTitles: Map<string, boolean>,
  ) {
    this.pane = new Pane({ container });
    const parts = partsOf(editor.world, entity);
    for (const part of parts) this.addFolder(this.pane, part);
    this.signature = this.signatureOf(parts);
  }

  /** True once the entity has gained or lost a part or an optional value, which takes a new pane. */
  get isOutdated(): boolean {
    return this.signatureOf(partsOf(this.editor.world, this.entity)) !== this.signature;
  }

  refresh(): void {
    for (const control of this.controls) control.refresh();
  }

  dispose(): void {
    this.pane.dispose();
  }

  private signatureOf(parts: readonly Part[]): string {
    const describe = (part: Part): string => {
      const unset = Object.keys(part.fields).filter(
        (key) => part.fields[key].optional && this.editor.read(part, key) === '',
      );
      return `${part.declaration.tag}(${unset} ${this.signatureOf(part.rows)})`;
    };
    return parts.map(describe).join();
  }

  /** A folder is filled when it is first opened: a ship can have hundreds of fields. */
  private addFolder(parent: FolderApi, part: Part): void {
    const title = titleOf(part);
    const expanded =
      this.openTitles.get(title) ?? (part.declaration === Transform || !!part.attachment);
    const folder = parent.addFolder({ title, expanded });
    folder.element.title = part.declaration.doc;
    if (expanded) this.fill(folder, part);
    folder.on('fold', (event) => {
      this.openTitles.set(title, event.expanded);
      if (folder.children.length === 0) this.fill(folder, part);
    });
  }

  private fill(folder: FolderApi, part: Part): void {
    const state = Object.keys(part.state).filter((key) => !part.state[key].viewOnly);
    for (const key of [...Object.keys(part.fields), ...state]) {
      this.controls.push(new FieldControl(folder, this.editor, part, key));
    }
    for (const row of part.rows) this.addFolder(folder, row);
  }
}

function titleOf({ declaration, index, attachment, values }: Part): string {
  const isRow = declaration.type === 'component' && isList(declaration);
  const words = isRow
    ? [`${declaration.tag} ${index + 1}`, values.label]
    : [declaration.tag, attachment?.name];
  return words.filter(Boolean).join(' · ');
}

/** One live field of one part. State, which only code writes, is shown greyed out. */
class FieldControl {
  private readonly widget: Widget;
  private readonly binding: ReturnType<FolderApi['addBinding']>;
  /** Tweakpane writes to this, never to the world. */
  private readonly model: { value: unknown };
  private readonly slider?: NumberField;
  private shownText: string;
  private isShowing = false;

  constructor(
    folder: FolderApi,
    private readonly editor: Editor,
    private readonly part: Part,
    private readonly key: string,
  ) {
    const isState = !Object.hasOwn(part.fields, key);
    const field = isState ? part.state[key] : part.fields[key];
    this.shownText = editor.read(part, key);
    if (!isState && hasSlider(field, this.shownText)) this.slider = field;

    this.widget = widgetFor(field, this.shownText);
    this.model = { value: this.widget.fromText(this.shownText) };
    this.binding = folder.addBinding(this.model, 'value', {
      ...this.widget.params,
      ...(this.slider && sliderRange(this.slider, Number(this.shownText))),
      label: labelOf(key, field),
      disabled: isState,
    });
    this.binding.element.title = field.doc;
    this.binding.element.dataset.field = `${part.declaration.tag}.${key}`;
    this.binding.on('change', () => this.isShowing || this.onChange());
    if (this.slider || this.widget === POINT) this.takeOverTyping();
  }

  /** Follows the world, unless the user is typing here. */
  refresh(): void {
    const text = this.editor.read(this.part, this.key);
    if (text === this.shownText || this.binding.element.querySelector('[type=text]:focus')) return;
    this.show(text);
  }

  private onChange(): void {
    const before = this.widget.fromText(this.shownText);
    this.submit(
      this.widget.toText(this.model.value, before, this.editor.read(this.part, this.key)),
    );
  }

  private submit(text: string): void {
    this.editor.write(this.part, this.key, text);
    this.show(this.editor.read(this.part, this.key));
  }

  /**
   * Tweakpane would clamp a typed number to the slider, and drop one with a comma. It is to be read
   * as a level's is, and obeyed or refused.
   */
  private takeOverTyping(): void {
    const boxes = [...this.binding.element.querySelectorAll('input')];
    const onTyped = (event: Event): void => {
      const box = event.target as HTMLInputElement;
      const index = boxes.indexOf(box);
      event.stopPropagation();
      this.submit(
        this.editor.read(this.part, this.key).split(' ').with(index, box.value).join(' '),
      );
      box.value = formatNumber(Number(this.shownText.split(' ')[index]));
    };
    this.binding.element.addEventListener('change', onTyped, { capture: true });
  }

  private show(text: string): void {
    this.shownText = text;
    this.model.value = this.widget.fromText(text);
    this.isShowing = true;
    if (this.slider) this.fitSlider(this.slider, this.model.value as number);
    this.binding.refresh();
    this.isShowing = false;
  }

  private fitSlider(field: NumberField, value: number): void {
    const slider = this.binding as unknown as SliderInputBindingApi;
    if (value < slider.min || value > slider.max) Object.assign(slider, sliderRange(field, value));
  }
}

function labelOf(key: string, field: AnyField): string {
  const unit = field.kind === 'rotation' ? 'deg' : 'unit' in field && field.unit;
  return unit ? `${key} (${unit})` : key;
}

// Which of Tweakpane's inputs shows each kind of field, and how its value stands for text

interface Widget {
  readonly params: BindingParams;
  fromText(text: string): unknown;
  /** `before` is what the input showed until the user changed it, and `now` the field's text. */
  toText(value: unknown, before: unknown, now: string): string;
}

type NumberField = AnyField & { kind: 'number' | 'integer' };
type Point = Record<'x' | 'y' | 'z', number>;

/** With no declared end, a slider reaches this many times the value. Typing can go further. */
const SLIDER_SPAN = 4;

const TEXT: Widget = { params: { view: 'text' }, fromText: String, toText: String };

const POINT: Widget = {
  params: { format: formatNumber },
  fromText(text) {
    const [x, y, z] = text.split(' ').map(Number);
    return { x, y, z };
  },
  // The parts that the user left alone may have moved on while they were typing.
  toText: (value, before, now) =>
    (['x', 'y', 'z'] as const)
      .map((axis, index) => {
        const part = (value as Point)[axis];
        return part === (before as Point)[axis] ? now.split(' ')[index] : part;
      })
      .join(' '),
};

function hasSlider(field: AnyField, text: string): field is NumberField {
  return (field.kind === 'number' || field.kind === 'integer') && text !== '';
}

function widgetFor(field: AnyField, text: string): Widget {
  // A text box can be empty, which is how an optional field is unset.
  if (field.optional && !hasSlider(field, text)) return TEXT;

  switch (field.kind) {
    case 'number':
      return { params: { format: formatNumber }, fromText: Number, toText: String };
    case 'integer':
      return { params: { step: 1 }, fromText: Number, toText: String };
    case 'vector':
    case 'rotation':
      return POINT;
    case 'flag':
      return { params: {}, fromText: (word) => word === 'true', toText: String };
    case 'choice':
      return {
        ...TEXT,
        params: { options: field.options.map((value) => ({ text: value, value })) },
      };
    case 'color':
      return { ...TEXT, params: { view: 'color' } };
    default:
      return TEXT;
  }
}

/** The declared range where there is one. It always takes in the value. */
function sliderRange(field: NumberField, value: number): { min: number; max: number } {
  const span = SLIDER_SPAN * (Math.abs(value) || Math.abs(field.default ?? 0) || 1);
  const justAbove = field.above === undefined ? undefined : field.above + span / 1000;
  return {
    min: Math.min(value, field.min ?? justAbove ?? Math.min(0, field.max ?? 0) - span),
    max: Math.max(value, field.max ?? span),
  };
}

/** Short enough for a narrow box. */
function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e6) return value.toExponential(2).replace('+', '');
  return String(Number(size < 1 ? value.toFixed(4) : value.toFixed(size < 1000 ? 2 : 0)));
}
