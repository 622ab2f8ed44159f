/** Which of Tweakpane's inputs shows each kind of field, and how its value stands for text. */
import type { BindingParams } from 'tweakpane';
import type { AnyField } from '../../ecs';

export interface Widget {
  readonly params: BindingParams;
  fromText(text: string): unknown;
  /** `before` is what the input showed until the user changed it, and `now` the field's text. */
  toText(value: unknown, before: unknown, now: string): string;
}

export type NumberField = AnyField & { kind: 'number' | 'integer' };
type Point = Record<'x' | 'y' | 'z', number>;

/** With no declared end, a slider reaches this many times the value. Typing can go further. */
const SLIDER_REACH = 4;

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

export function hasSlider(field: AnyField, text: string): field is NumberField {
  return (field.kind === 'number' || field.kind === 'integer') && text !== '';
}

export function widgetFor(field: AnyField, text: string): Widget {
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
export function sliderRange(field: NumberField, value: number): { min: number; max: number } {
  const reach = SLIDER_REACH * (Math.abs(value) || Math.abs(field.default ?? 0) || 1);
  const justAbove = field.above === undefined ? undefined : field.above + reach / 1000;
  return {
    min: Math.min(value, field.min ?? justAbove ?? Math.min(0, field.max ?? 0) - reach),
    max: Math.max(value, field.max ?? reach),
  };
}

/** Short enough for a narrow box. */
function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e6) return value.toExponential(2).replace('+', '');
  return String(Number(size < 1 ? value.toFixed(4) : value.toFixed(size < 1000 ? 2 : 0)));
}
