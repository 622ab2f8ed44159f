import { choice, defineComponent, entity, number, vector, type Row, type Values } from '../ecs';

/** A task that any pilot does in place of its usual work. */
export const Order = defineComponent({
  tag: 'Order',
  doc: "What a ship's pilot is to do in place of its usual work.",
  fields: {
    task: choice(['none', 'hold', 'reach', 'pass', 'attack', 'guard', 'dock', 'land'], {
      doc:
        '`none` frees the pilot. `hold` stops. `reach` flies to a place and stays. `pass` flies through a gate. ' +
        '`attack` fights the target, or else any enemy. `guard` keeps by the target and fights for it. `dock` docks with it, and `land` lands on it.',
    }),
    target: entity({ doc: 'Who or what the task is about. The order ends with it.' }),
    position: vector({
      unit: 'm',
      offsetFrom: 'target',
      doc: 'A place; with `target`, an offset in world axes.',
    }),
    radius: number({ default: 10, above: 0, unit: 'm', doc: 'Of the place, or the gate.' }),
  },
  state: {
    next: entity({ doc: 'The gate after this one.' }),
    ward: entity({ doc: 'An entity whose enemies are fought before the task goes on.' }),
  },
});

type OrderFields = typeof Order.fields & typeof Order.state;

/** An order to give. */
export type OrderValues = Partial<Values<OrderFields>>;

/** The order that a ship has. */
export type OrderRow = Row<OrderFields>;
