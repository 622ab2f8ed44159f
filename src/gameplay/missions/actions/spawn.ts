import { spawnAt } from '../../../components/body';
import { Membership } from '../../../components/membership';
import { RigidBody } from '../../../components/rigid-body';
import { Transform } from '../../../components/transform';
import { integer, name, number, optional, reference, rotation, vector } from '../../../ecs';
import { nodesOf, type ElementNode, type LevelOutline } from '../../../ecs/element';
import { valuesIn, type Prefab } from '../../../ecs/prefab';
import { rotate } from '../../../math/rotation';
import {
  NO_ROTATION,
  vec3,
  ZERO,
  type ReadonlyQuat,
  type ReadonlyVec3,
} from '../../../math/vector';
import { defineAction } from '../../conditions';
import { enrol } from '../../roster';
import { DestroyedGoal } from '../goals/destroyed';
import { findPlace, MARK } from '../places';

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
  lint(node, warn, level) {
    const { values } = node;
    const prefab = level.prefabs.get(values.prefab)!;
    const facing = facingOf(prefab, values.rotation);
    for (let index = 0; index < values.count; index++) {
      const position = placeInV(index, values.position, facing, values.spacing);
      const solid = level.solidAround(prefab, { position, rotation: facing, mark: values.mark });
      if (!solid || mayBeGone(solid.entity, node, level)) continue;
      const copy = values.count > 1 ? `copy ${index + 1} of ` : '';
      return warn(`${copy}"${values.prefab}" is spawned inside ${solid.label}`, 'position');
    }
  },
  spawns: (values) => values,
  takesTick: true,
  perform(world, values) {
    const place = findPlace(world, values);
    const prefab = { ...world.prefabs.get(values.prefab)!, name: values.name };
    const velocity = vec3.add(vec3.create(), place.velocity, values.velocity);
    vec3.add(velocity, velocity, valuesIn(prefab, RigidBody)?.velocity ?? ZERO);
    const facing = facingOf(prefab, values.rotation);
    const copies = Array.from({ length: values.count }, (_, index) => {
      const position = placeInV(index, place.position, facing, values.spacing);
      return spawnAt(world, prefab, { position, rotation: facing, velocity });
    });
    enrol(world, copies, values);
  },
});

function facingOf(prefab: Prefab, given: ReadonlyQuat | undefined): ReadonlyQuat {
  return given ?? valuesIn(prefab, Transform)?.rotation ?? NO_ROTATION;
}

/** In ranks behind the leader, to its right and left in turn. */
function placeInV(
  index: number,
  leader: ReadonlyVec3,
  facing: ReadonlyQuat,
  spacing: number,
): vec3 {
  const rank = Math.ceil(index / 2);
  const slot = rotate(vec3.create(), [-rank, 0, index % 2 === 1 ? rank : -rank], facing);
  return vec3.scaleAndAdd(slot, leader, slot, spacing);
}

/** A copy may take the place of an entity whose end a goal above it waits for. */
function mayBeGone(entity: Prefab, spawn: ElementNode, { elements }: LevelOutline): boolean {
  const groups = valuesIn(entity, Membership)?.groups ?? [];
  return nodesOf(elements.slice(0, elements.indexOf(spawn)), DestroyedGoal).some(
    ({ values }) =>
      values.entity.includes(entity.name ?? '') ||
      values.group.some((name) => groups.includes(name)),
  );
}
