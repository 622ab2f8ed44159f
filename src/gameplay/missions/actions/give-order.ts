import { membersOf } from '../../../components/membership';
import { Order } from '../../../components/order';
import { reference, references } from '../../../ecs';
import { MISSING_ENTITY } from '../../../ecs/entity';
import { defineAction } from '../../conditions';

const TASKS_WITH_TARGET = ['pass', 'guard', 'dock', 'land'];

export const GiveOrder = defineAction({
  tag: 'GiveOrder',
  doc: 'Gives pilots an `Order`, in place of any that they have. Those that are gone are skipped.',
  fields: {
    entity: references({ of: 'Entity', orEvent: true, doc: 'Ships that get it.' }),
    group: references({ of: 'Group', doc: 'Groups whose members get it.' }),
    ...Order.fields,
    target: reference({ of: 'Entity', default: '', orEvent: true, doc: Order.fields.target.doc }),
  },
  check({ values, given }, complain) {
    if (values.entity.length + values.group.length === 0) {
      complain('<GiveOrder> needs an entity or a group to give it to');
    } else if (!given.has('task')) {
      complain('<GiveOrder> needs a task');
    } else if (TASKS_WITH_TARGET.includes(values.task) && !values.target) {
      complain(`the task "${values.task}" needs a target`, 'task');
    }
  },
  perform(world, { entity, group, ...order }, _self, step) {
    const target = order.target && (step.find(order.target) ?? MISSING_ENTITY);
    const ships = [
      ...entity.flatMap((name) => step.find(name) ?? []),
      ...group.flatMap((name) => membersOf(world, name)),
    ];
    for (const ship of ships) world.add(ship, Order, { ...order, target });
  },
});
