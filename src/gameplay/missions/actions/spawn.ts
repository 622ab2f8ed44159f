import { spawnAt, type Placement } from '../../../components/body';
import { Membership } from '../../../components/membership';
import { Orbit } from '../../../components/orbit';
import { RigidBody } from '../../../components/rigid-body';
import { Transform } from '../../../components/transform';
import { choice, integer, name, number, optional, reference, rotation, vector } from '../../../ecs';
import type { Values, World } from '../../../ecs';
import { nodesOf, type ElementNode, type LevelOutline } from '../../../ecs/element';
import { MAX_ENTITIES } from '../../../ecs/entity';
import { EVENT_PARTIES, type Sighting } from '../../../ecs/expression';
import { valuesIn, withComponent, type Prefab } from '../../../ecs/prefab';
import { rotate } from '../../../math/rotation';
import { cos, sin } from '../../../math/scalar';
import {
  NO_ROTATION,
  quat,
  vec3,
  ZERO,
  type ReadonlyQuat,
  type ReadonlyVec3,
} from '../../../math/vector';
import { defineAction } from '../../conditions';
import { enrol } from '../../roster';
import { DestroyedGoal } from '../goals/destroyed';

const FIELDS = {
  prefab: reference({ of: 'Prefab', doc: 'What to make.' }),
  name: name({
    of: 'Entity',
    default: '',
    doc: 'For a single copy. While it lives, no other is made.',
  }),
  group: name({ of: 'Group', default: '', doc: 'A new group, of the copies.' }),
  // More would reach out for tens of kilometres: crowds are for `<Scatter>`.
  count: integer({ default: 1, min: 1, max: 1000, doc: 'How many.' }),
  formation: choice(['v', 'ring'], {
    doc: 'A V behind the leader, or a ring round the place, turned at random.',
  }),
  spacing: number({
    default: 40,
    above: 0,
    unit: 'm',
    doc: 'Between the ranks of a V, or neighbours in a ring.',
  }),
  position: vector({ unit: 'm', doc: 'Of the leader; with `mark`, an offset from that.' }),
  mark: reference({
    of: 'Entity',
    default: '',
    orEvent: true,
    doc: 'An entity that the place moves with. In a rule it may be `event.entity` or `event.other`.',
  }),
  axes: choice(['world', 'mark'], {
    doc: "Those of `position`, `rotation` and `velocity`. In the mark's, copies also get the speed that its spin gives their place.",
  }),
  rotation: optional(rotation({ doc: "Of each copy and of the V, if not the prefab's." })),
  velocity: vector({ unit: 'm/s', doc: "It is added to the prefab's and the mark's." }),
  speed: number({ default: 0, min: 0, unit: 'm/s', doc: 'At which the copies fly apart.' }),
  orbit: optional(
    reference({
      of: 'Entity',
      doc: "An entity with `Gravity`. The copies get a circular orbit round it, in place of the mark's velocity.",
    }),
  ),
};

type Settings = Values<typeof FIELDS>;

const ORIGIN: Sighting = {
  position: vec3.create(),
  rotation: quat.create(),
  centerOfMass: ZERO,
  velocity: ZERO,
  angularVelocity: ZERO,
};

/** The action `<Spawn>`. */
export const Spawn = defineAction({
  tag: 'Spawn',
  doc: 'Brings copies of a prefab into the level. Several come in a V or a ring.',
  fields: FIELDS,
  check({ values }, complain) {
    if (values.name && values.count > 1) {
      complain(`${values.count} copies cannot share one name; give them a group`, 'name');
    }
    if (values.axes === 'mark' && !values.mark) complain('axes="mark" needs a mark', 'axes');
  },
  lint(node, warn, level) {
    const { values } = node;
    const isForeseeable =
      values.axes === 'world' && values.formation === 'v' && !EVENT_PARTIES.includes(values.mark);
    if (!isForeseeable) return;

    const prefab = level.prefabs.get(values.prefab)!;
    const facing = facingOf(prefab, values.rotation);
    for (let index = 0; index < values.count; index++) {
      const slot = rotate(vec3.create(), slotOf(index, values), facing);
      const position = vec3.scaleAndAdd(slot, values.position, slot, values.spacing);
      const solid = level.solidAround(prefab, { position, rotation: facing, mark: values.mark });
      if (!solid || mayBeGone(solid.entity, node, level)) continue;
      const copy = values.count > 1 ? `copy ${index + 1} of ` : '';
      return warn(`${copy}"${values.prefab}" is spawned inside ${solid.label}`, 'position');
    }
  },
  spawns: (values) => values,
  takesTick: true,
  perform(world, values, _self, step) {
    const bearer = world.find(values.name);
    if (bearer !== undefined && !world.isLeaving(bearer)) return;
    // A mission may wait for the copies, so it gets them anyway. A lost carrier launches nothing.
    const mark = step.sight(values.mark) ?? (values.mark && step.isInRule ? undefined : ORIGIN);
    if (!mark) return;

    const plain = { ...world.prefabs.get(values.prefab)!, name: values.name };
    const prefab = values.orbit ? withComponent(plain, Orbit, { around: values.orbit }) : plain;
    if (world.entities.count + values.count * sizeOf(prefab) > MAX_ENTITIES) {
      throw new Error(`the count of entities would be over the limit of ${MAX_ENTITIES}`);
    }
    const copies = placementsOf(world, values, prefab, mark).map((each) =>
      spawnAt(world, prefab, each),
    );
    enrol(world, copies, values);
  },
});

function placementsOf(world: World, values: Settings, prefab: Prefab, mark: Sighting): Placement[] {
  const isInMarksAxes = values.axes === 'mark';
  const inWorld = (local: ReadonlyVec3): ReadonlyVec3 =>
    isInMarksAxes ? rotate(vec3.create(), local, mark.rotation) : local;
  const own = facingOf(prefab, values.rotation);
  const facing = isInMarksAxes ? quat.multiply(quat.create(), mark.rotation, own) : own;
  const turn = values.formation === 'ring' ? world.random.rotation(quat.create()) : facing;

  const place = vec3.add(vec3.create(), mark.position, inWorld(values.position));
  const isCarried = !prefab.components.has(Orbit);
  const drift = vec3.add(vec3.create(), isCarried ? mark.velocity : ZERO, inWorld(values.velocity));
  vec3.add(drift, drift, inWorld(valuesIn(prefab, RigidBody)?.velocity ?? ZERO));

  return Array.from({ length: values.count }, (_, index) => {
    const slot = rotate(vec3.create(), slotOf(index, values), turn);
    const position = vec3.scaleAndAdd(vec3.create(), place, slot, values.spacing);
    const velocity = vec3.scaleAndAdd(slot, drift, vec3.normalize(slot, slot), values.speed);
    if (isInMarksAxes && isCarried) {
      const arm = vec3.subtract(vec3.create(), position, mark.centerOfMass);
      vec3.add(velocity, velocity, vec3.cross(arm, mark.angularVelocity, arm));
    }
    return { position, rotation: facing, velocity };
  });
}

function facingOf(prefab: Prefab, given: ReadonlyQuat | undefined): ReadonlyQuat {
  return given ?? valuesIn(prefab, Transform)?.rotation ?? NO_ROTATION;
}

/** In units of the spacing. A V stands in ranks behind the leader, to its right and left in turn. */
function slotOf(index: number, { formation, count }: Settings): ReadonlyVec3 {
  if (formation === 'v' || count === 1) {
    const rank = Math.ceil(index / 2);
    return [-rank, 0, index % 2 === 1 ? rank : -rank];
  }
  const radius = 1 / (2 * sin(Math.PI / count));
  const angle = (2 * Math.PI * index) / count;
  return [radius * cos(angle), 0, radius * sin(angle)];
}

/** Counts the entities of one copy. */
function sizeOf({ children = [] }: Prefab): number {
  return children.reduce((sum, child) => sum + sizeOf(child), 1);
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
