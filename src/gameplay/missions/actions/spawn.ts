import { spawnAt } from '../../../components/body';
import { RigidBody } from '../../../components/rigid-body';
import { Transform } from '../../../components/transform';
import { integer, name, number, optional, reference, rotation, vector } from '../../../ecs';
import { valuesIn } from '../../../ecs/prefab';
import { rotate } from '../../../math/rotation';
import { NO_ROTATION, vec3, ZERO } from '../../../math/vector';
import { defineAction } from '../../conditions';
import { findPlace, MARK, runOf } from '../run';

export const Spawn = defineAction({
  tag: 'Spawn',
  doc: 'Brings copies of a prefab into the level. Several come in a V.',
  fields: {
    prefab: reference({ of: 'Prefab', doc: 'What to make.' }),
    name: name({ of: 'Entity', default: '', doc: 'For a single copy.' }),
    group: name({ of: 'Group', default: '', doc: 'A new group, of the copies.' }),
    // More would reach out for tens of kilometres: crowds are for `<Scatter>`.
    count: integer({ default: 1, min: 1, max: 1000, doc: 'How many.' }),
    spacing: number({ default: 40, above: 0, unit: 'm', doc: 'Between the ranks of the V.' }),
    position: vector({ unit: 'm', doc: 'Of the leader; with `mark`, an offset in world axes.' }),
    mark: MARK,
    rotation: optional(rotation({ doc: "Of each copy and of the V, if not the prefab's." })),
    velocity: vector({
      unit: 'm/s',
      doc: "In world axes. It is added to the prefab's and the mark's.",
    }),
  },
  check({ values }, complain) {
    if (values.name && values.count > 1) {
      complain(`${values.count} copies cannot share one name; give them a group`, 'name');
    }
  },
  takesTick: true,
  perform(world, values) {
    const place = findPlace(world, values);
    const prefab = { ...world.prefabs.get(values.prefab)!, name: values.name };
    const velocity = vec3.add(vec3.create(), place.velocity, values.velocity);
    vec3.add(velocity, velocity, valuesIn(prefab, RigidBody)?.velocity ?? ZERO);
    const facing = values.rotation ?? valuesIn(prefab, Transform)?.rotation ?? NO_ROTATION;
    for (let index = 0; index < values.count; index++) {
      const position = rotate(vec3.create(), slotInV(index), facing);
      vec3.scaleAndAdd(position, place.position, position, values.spacing);
      const copy = spawnAt(world, prefab, { position, rotation: facing, velocity });
      if (values.name) runOf(world).bearers.set(values.name, copy);
      if (values.group) runOf(world).roster(values.group).push(copy);
    }
  },
});

/** In ranks behind the leader, to its right and left in turn. */
function slotInV(index: number): vec3 {
  const rank = Math.ceil(index / 2);
  return [-rank, 0, index % 2 === 1 ? rank : -rank];
}
