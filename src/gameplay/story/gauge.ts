import { color, defineElement, expression, optional, template, type World } from '../../ecs';
import { fillIn, formatValue, peek } from '../../ecs/expression';
import { clamp } from '../../math/scalar';
import type { ReadonlyVec3 } from '../../math/vector';

export const Gauge = defineElement({
  tag: 'Gauge',
  doc: 'A number on the HUD, or with `max` a bar.',
  fields: {
    label: template({ default: '', doc: 'Its caption.' }),
    value: expression({ type: 'number', viewOnly: true, doc: 'What it shows.' }),
    min: expression({
      type: 'number',
      default: '0',
      viewOnly: true,
      doc: 'The value of an empty bar.',
    }),
    max: optional(expression({ type: 'number', viewOnly: true, doc: 'The value of a full bar.' })),
    text: optional(template({ doc: 'Shown in place of the number, such as `${ore} t`.' })),
    test: optional(
      expression({ type: 'flag', viewOnly: true, doc: 'It shows only while this is true.' }),
    ),
    color: optional(color({ doc: 'Of the number and the bar.' })),
  },
  check({ given }, complain) {
    if (given.has('min') && !given.has('max')) complain('min has no effect without max', 'min');
  },
});

/** A `<Gauge>` as it stands now. */
export interface GaugeView {
  readonly label: string;
  /** The value as it is to be shown: a dash if it has none. */
  readonly text: string;
  /** For a bar: how full it is, from 0 to 1. */
  readonly fraction?: number;
  readonly color?: ReadonlyVec3;
}

/** The gauges to show, as the level writes them. */
export function gaugesOf(world: World): GaugeView[] {
  return world
    .elements(Gauge)
    .filter(({ values: { test } }) => !test || peek(world, test))
    .map(({ values }) => {
      const value = peek(world, values.value);
      return {
        label: fillIn(world, values.label),
        text: values.text === undefined ? formatValue(value) : fillIn(world, values.text),
        fraction: values.max && fractionOf(value, peek(world, values.min), peek(world, values.max)),
        color: values.color,
      };
    });
}

function fractionOf(value = NaN, min = NaN, max = NaN): number {
  return clamp((value - min) / (max - min) || 0, 0, 1);
}
