/** A joint is an entity of its own, which holds two bodies. */
import { choice, color, defineComponent, defineEvent, entity, flag, number } from '../ecs';
import { optional, rotation, text, vector, withComponent } from '../ecs';
import type { Entity, EntityOrRef, EntityRef, Values, World } from '../ecs';
import { EMPTY_PREFAB } from '../ecs/prefab';
import { ZERO } from '../math/vector';
import { Collider } from './collider';
import { RigidBody } from './rigid-body';
import { Transform } from './transform';

/** The words that a joint's `type` can be. */
export const JOINT_TYPES = ['fixed', 'hinge', 'slider', 'ball', 'rope', 'spring'] as const;

/** How a joint lets its bodies move. */
export type JointType = (typeof JOINT_TYPES)[number];

/** The fields of a joint, but for its bodies. An action that makes one can take them as its own. */
export const JOINT_FIELDS = {
  type: choice(JOINT_TYPES, {
    doc: 'A hinge turns about `axis`, a slider moves along it, and a ball turns any way. A rope or spring joins the two anchors.',
  }),
  anchorA: optional(
    vector({
      unit: 'm',
      handle: true,
      doc: "In `a`'s axes; by default its origin. A nested body is held to its parent at its own origin.",
    }),
  ),
  anchorB: vector({
    unit: 'm',
    handle: true,
    doc: "The other end of a rope or spring, in `b`'s axes.",
  }),
  axis: vector({
    default: [1, 0, 0],
    doc: "Of a hinge, a slider or a ball's cone, in `a`'s axes.",
  }),
  min: optional(number({ doc: 'The least `travel`: degrees for a hinge, and else metres.' })),
  max: optional(
    number({ doc: 'The greatest `travel`: degrees for a hinge or a ball, and else metres.' }),
  ),
  length: optional(
    number({
      min: 0,
      unit: 'm',
      doc: 'Of a rope, or of a spring at rest; by default, as the anchors stand.',
    }),
  ),
  stiffness: number({
    default: 0,
    min: 0,
    doc: 'In N/m, or N·m a radian for a hinge. It pulls a hinge or slider back to `rest`, and lets a rope stretch.',
  }),
  damping: number({ default: 0, min: 0, doc: 'In N·s/m, or N·m·s a radian for a hinge or ball.' }),
  rest: number({ default: 0, doc: 'The `travel` at which a sprung hinge or slider is at rest.' }),
  motorSpeed: number({
    default: 0,
    doc: 'The rate of `travel` that the motor aims at, a second. It winds a rope out, or in if below 0.',
  }),
  motorForce: number({
    default: 0,
    min: 0,
    doc: "The motor's greatest force in N, or torque in N·m. With no `motorSpeed` it is a brake.",
  }),
  breakForce: optional(number({ above: 0, unit: 'N', doc: 'It breaks under more than this.' })),
  breakTorque: optional(number({ above: 0, unit: 'N·m', doc: 'And under more than this.' })),
  thickness: number({
    default: 0.12,
    min: 0,
    unit: 'm',
    viewOnly: true,
    doc: 'Of a rope or spring as it is drawn; 0 hides it.',
  }),
  color: color({ default: '#c9b896', doc: 'Of a rope or spring.' }),
};

/** What `join` takes. A hinge's or ball's `min`, `max`, `rest` and `motorSpeed` are in degrees. */
export type JointSettings = Partial<Values<typeof JOINT_FIELDS>>;

/** On the entity that a `<Joint>` or `join` makes. Its fields may be written in any tick. */
export const Joint = defineComponent({
  tag: 'Joint',
  doc: 'Holds two bodies together, until it breaks, is cut, or either body goes.',
  authored: false,
  fields: JOINT_FIELDS,
  state: {
    a: entity({ doc: 'One body.' }),
    b: entity({ doc: 'The other body.' }),
    nameA: text({ default: '', doc: 'The name by which it finds `a`, once that is there.' }),
    nameB: text({ default: '', doc: 'Likewise for `b`.' }),
    isMade: flag({ doc: 'True once physics has taken hold of both bodies.' }),
    restPosition: vector({ unit: 'm', doc: "Of `b` in `a`'s axes as it was made, at scale 1." }),
    restRotation: rotation({ doc: "Of `b` in `a`'s axes as it was made." }),
    travel: number({
      default: 0,
      doc: 'Degrees that a hinge has turned or a ball has swung, metres that a slider has moved, or metres between the anchors.',
    }),
    force: number({ default: 0, unit: 'N', doc: 'What it bore in the last tick.' }),
    torque: number({ default: 0, unit: 'N·m', doc: 'Likewise.' }),
  },
});

/** Sent when a joint gives way. The parties are its bodies, and `joint` is its name, if it has one. */
export const JointBroke = defineEvent<{
  entity: EntityRef;
  other: EntityRef;
  joint: string;
  force: number;
}>('break', {
  reported: ['joint', 'force'],
  types: { entity: 'entity', other: 'entity', joint: 'text', force: 'number' },
});

/** True for the types that join two anchors over a distance, and let their bodies collide. */
export function isTether(type: JointType): boolean {
  return type === 'rope' || type === 'spring';
}

/** Joins two bodies as they stand, from the next tick on. Gives the joint, which has a `Joint`. */
export function join(
  world: World,
  a: EntityOrRef,
  b: EntityOrRef,
  { name, ...settings }: JointSettings & { name?: string } = {},
): EntityRef {
  if (world.idOf(a) === world.idOf(b)) throw new Error('a joint holds two different bodies');
  for (const body of [a, b]) {
    if (!world.has(body, RigidBody) || !world.has(body, Collider))
      throw new Error(`${world.nameOf(body) ?? 'the entity'} is no body, so no joint can hold it`);
  }
  const values = { ...settings, anchorA: settings.anchorA ?? ZERO, a, b };
  const prefab = withComponent(withComponent(EMPTY_PREFAB, Transform), Joint, values);
  return world.spawn({ ...prefab, name });
}

/** The joints that hold a body, by id. With `other`, only those between the two. */
export function jointsOf(world: World, body: EntityOrRef, other?: EntityOrRef): Entity[] {
  const { a, b } = world.readColumns(Joint);
  const holds = (joint: Entity, held: EntityOrRef): boolean =>
    a[joint] === world.refer(held) || b[joint] === world.refer(held);
  return [...world.query(Joint)].filter(
    (joint) =>
      holds(joint, body) && (other === undefined || holds(joint, other)) && !world.isLeaving(joint),
  );
}

/** Ends a joint, with no event. One that is gone already is left alone. */
export function cut(world: World, joint: EntityOrRef): void {
  if (world.has(joint, Joint)) world.leaving.add(world.idOf(joint));
}
