/** What missions and rules can do with joints and nested entities. */
import { Attached } from '../../components/attached';
import { cut, join, Joint, JOINT_FIELDS, JOINT_TYPES, jointsOf } from '../../components/joint';
import { checkJoint } from '../../components/joint-element';
import { choice, flag, name, optional, reference, rotation, vector } from '../../ecs';
import type { ElementNode, Entity, Field, Values, World } from '../../ecs';
import type { Complain } from '../../ecs/element';
import { turnBetween, unrotate } from '../../math/rotation';
import { vec3, ZERO } from '../../math/vector';
import { attach, detach } from '../../physics/attaching';
import { defineAction } from '../conditions';
import { enrol } from '../roster';
import { animate, Animation, ANIMATION_FIELDS } from './animation';

function party(doc: string, more: { default?: string } = {}): Field<string> {
  return reference({ of: 'Entity', orEvent: true, doc, ...more });
}

const ANY_PARTY = 'A name, `event.entity` or `event.other`.';

export const Join = defineAction({
  tag: 'Join',
  doc: 'Makes a `<Joint>` between two bodies as they stand. It is skipped if one is gone, or if it has no name and its like holds the two already.',
  fields: {
    name: name({
      of: 'Entity',
      default: '',
      doc: 'Of the joint. While it holds, no other is made.',
    }),
    a: party(`One body. ${ANY_PARTY}`),
    b: party('The other body.'),
    ...JOINT_FIELDS,
  },
  check: (node, complain) => checkJoint(node, complain),
  perform(world, { a: first, b: second, ...settings }, _self, step) {
    const [a, b, bearer] = [step.find(first), step.find(second), world.find(settings.name)];
    if (a === undefined || b === undefined) return;
    if (bearer !== undefined && !world.isLeaving(bearer)) return;
    // A rule may come here at each of several collisions. Joints with names are told apart by those.
    function isRepeated(joint: Entity): boolean {
      const { type, anchorA = ZERO } = world.get(joint, Joint);
      return type === settings.type && vec3.exactEquals(anchorA, settings.anchorA ?? ZERO);
    }
    if (!settings.name && jointsOf(world, a, b).some(isRepeated)) return;
    enrol(world, [join(world, a, b, settings)], settings);
  },
});

export const Cut = defineAction({
  tag: 'Cut',
  doc: 'Ends a joint, or the joints that hold a body. It sends no event.',
  fields: {
    entity: party(`A joint, or a body. ${ANY_PARTY}`),
    other: party('Cuts only the joints between the body and this one.', { default: '' }),
    type: choice(['any', ...JOINT_TYPES], { doc: 'Cuts only joints of this type.' }),
  },
  perform(world, values, _self, step) {
    const [entity, other] = [step.find(values.entity), step.find(values.other)];
    if (entity === undefined || (values.other && other === undefined)) return;
    for (const joint of world.has(entity, Joint) ? [entity] : jointsOf(world, entity, other)) {
      if (values.type === 'any' || values.type === world.get(joint, Joint).type) cut(world, joint);
    }
  },
});

const ANIMATE_FIELDS = {
  entity: party(`A nested entity. ${ANY_PARTY}`),
  position: optional(
    vector({
      unit: 'm',
      handle: false,
      doc: "Where it is to end, in its parent's axes; in place of `move`.",
    }),
  ),
  rotation: optional(
    rotation({ doc: 'How it is to stand there, by the shortest turn; in place of `turn`.' }),
  ),
  ...ANIMATION_FIELDS,
  wait: flag({ doc: 'Holds up the script until it has ended.' }),
};

type AnimateNode = ElementNode<typeof ANIMATE_FIELDS>;

export const Animate = defineAction({
  tag: 'Animate',
  doc: 'Moves or turns a nested entity over time, in place of any animation that it has. It pushes what is in its way.',
  fields: ANIMATE_FIELDS,
  check: checkAnimate,
  lint({ values: { entity } }, warn, level) {
    if ([...level.entities.keys()].some((root) => root.name === entity))
      warn(
        `entity: "${entity}" does not start nested in another, so it cannot be animated`,
        'entity',
      );
  },
  perform(world, values, _self, step) {
    const child = step.find(values.entity);
    if (child === undefined) return;
    const { seconds, easing, repeat } = values;
    const way = world.has(child, Attached) ? wayOf(world, child, values) : {};
    animate(world, child, { ...way, seconds, easing, repeat });
  },
  isDone: (world, { entity, wait }, _self, step) =>
    !wait || !world.has(step.find(entity) ?? 0, Animation),
});

function checkAnimate({ values, given }: AnimateNode, complain: Complain): void {
  for (const [end, way] of [
    ['position', 'move'],
    ['rotation', 'turn'],
  ]) {
    if (given.has(end) && given.has(way)) complain(`give ${end} or ${way}, but not both`, way);
  }
  if (!['position', 'move', 'rotation', 'turn'].some((key) => given.has(key)))
    complain('<Animate> needs a position, move, rotation or turn');
  if (values.wait && values.repeat !== 'once')
    complain(`wait: with repeat="${values.repeat}" it would never end`, 'wait');
}

function wayOf(
  world: World,
  child: Entity,
  { position, rotation, move, turn }: Values<typeof ANIMATE_FIELDS>,
): Pick<Values<typeof ANIMATE_FIELDS>, 'move' | 'turn'> {
  const held = world.get(child, Attached);
  if (position)
    move = vec3.scaleAndAdd(vec3.create(), position, held.position, -1 / (held.parentScale || 1));
  if (rotation)
    turn = unrotate(
      vec3.create(),
      turnBetween(vec3.create(), held.rotation, rotation),
      held.rotation,
    );
  return { move, turn };
}

export const Attach = defineAction({
  tag: 'Attach',
  doc: 'Nests an entity in another, where it stands. It is skipped if either is gone.',
  fields: { entity: party(`The child. ${ANY_PARTY}`), to: party('Its new parent.') },
  check({ values: { entity, to } }, complain) {
    if (entity === to) complain(`to: "${to}" cannot be attached to itself`, 'to');
  },
  perform(world, values, _self, step) {
    const [child, parent] = [step.find(values.entity), step.find(values.to)];
    if (child !== undefined && parent !== undefined) attach(world, child, parent);
  },
});

export const Detach = defineAction({
  tag: 'Detach',
  doc: 'Lets a nested entity go. A body flies on with the velocity of its place.',
  fields: { entity: party(`The child. ${ANY_PARTY}`) },
  perform(world, { entity }, _self, step) {
    const child = step.find(entity);
    if (child !== undefined) detach(world, child);
  },
});
