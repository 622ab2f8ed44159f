import type { FolderApi, SliderInputBindingApi } from 'tweakpane';
import type { AnyField } from '../../ecs';
import type { Editor } from './editor';
import type { Part } from './parts';
import { hasSlider, sliderRange, widgetFor } from './widgets';
import type { NumberField, Widget } from './widgets';

/** One live field of one part. State, which only code writes, is shown greyed out. */
export class FieldControl {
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
    if (this.slider) this.takeOverTyping();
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

  /** Tweakpane would quietly clamp what is typed to the slider. It is to be obeyed, or refused. */
  private takeOverTyping(): void {
    const input = this.binding.element.querySelector('input')!;
    const onTyped = (event: Event): void => {
      event.stopPropagation();
      this.submit(input.value);
      input.value = String(this.model.value);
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
