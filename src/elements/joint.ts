import { choice, defineElement, reference } from '../ecs';

export const Joint = defineElement({
  tag: 'Joint',
  doc: 'Holds two bodies as they stand, until either is destroyed. They do not collide with each other.',
  fields: {
    type: choice(['fixed'], { doc: 'A fixed joint lets neither move nor turn against the other.' }),
    a: reference({ of: 'Entity', doc: 'One body.' }),
    b: reference({ of: 'Entity', doc: 'The other body.' }),
  },
  check({ values }, complain) {
    if (values.a === values.b) {
      complain(`a Joint holds two different entities, but a and b are both "${values.a}"`, 'b');
    }
  },
});
