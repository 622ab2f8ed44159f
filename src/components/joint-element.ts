import { JOINT_FIELDS, type JointType } from './joint';
import { defineElement, name, reference, type ElementNode } from '../ecs';
import type { Complain } from '../ecs/element';
import { vec3 } from '../math/vector';

const SPRUNG = ['stiffness', 'damping'];
const DRIVEN = ['min', 'max', 'motorSpeed', 'motorForce'];
const DRAWN = ['anchorB', 'length', 'thickness', 'color'];

/** What each type takes, besides the attributes that all do. */
const ATTRIBUTES: Record<JointType, readonly string[]> = {
  fixed: ['breakTorque'],
  hinge: ['axis', 'rest', ...DRIVEN, ...SPRUNG, 'breakTorque'],
  slider: ['axis', 'rest', ...DRIVEN, ...SPRUNG, 'breakTorque'],
  ball: ['axis', 'max', 'damping', 'breakTorque'],
  rope: [...DRAWN, ...DRIVEN, ...SPRUNG],
  spring: [...DRAWN, ...DRIVEN, ...SPRUNG],
};
const PARTICULAR = new Set(Object.values(ATTRIBUTES).flat());

/** Other engines' joints take these on every type, so they are a warning where they do nothing. */
const HARMLESS = ['anchorB', 'axis'];

type SettingsNode = ElementNode<typeof JOINT_FIELDS>;

/** The tag `<Joint>`. The loader makes an entity of it, which has the component of that name. */
export const JointElement = defineElement({
  tag: 'Joint',
  doc:
    'Holds two bodies, until either is destroyed. They collide with each other only across a rope or spring. ' +
    'In an entity it holds that, as `b`, to `a` or else to its parent.',
  family: 'group',
  otherFamily: 'component',
  fields: {
    name: name({ of: 'Entity', default: '', doc: 'Lets rules read, set and cut it.' }),
    a: reference({ of: 'Entity', default: '', doc: 'One body. It may be spawned later.' }),
    b: reference({ of: 'Entity', default: '', doc: 'The other body.' }),
    ...JOINT_FIELDS,
  },
  check: (node, complain) => checkJoint(node, complain),
});

export type JointNode = ElementNode<typeof JointElement.fields>;

/** Finds the mistakes in an element that has `JOINT_FIELDS`, and its bodies' names as `a` and `b`. */
export function checkJoint(node: ElementNode, complain: Complain): void {
  const { a, b } = node.values;
  if (a && a === b)
    complain(`a Joint holds two different entities, but a and b are both "${a}"`, 'b');

  const { values, given } = node as SettingsNode;
  const { type, motorSpeed, motorForce } = values;
  const idle = idleAttributes(node).filter((key) => !HARMLESS.includes(key));
  for (const key of idle) complain(noEffect(key, type), key);
  if (idle.length > 0) return;

  if (vec3.length(values.axis) === 0) complain('axis: it needs a direction', 'axis');
  if (type === 'spring' && values.stiffness + values.damping + motorForce === 0)
    complain('a spring needs a stiffness', given.has('stiffness') ? 'stiffness' : 'type');
  if (motorSpeed !== 0 && !given.has('motorForce'))
    complain('motorSpeed needs a motorForce to drive it', 'motorSpeed');
  if (given.has('rest') && !given.has('stiffness'))
    complain('rest needs a stiffness to pull towards it', 'rest');
  checkLimits(node as SettingsNode, complain);
}

/** Warns of what such an element gives in vain. */
export function lintJoint(node: ElementNode, warn: Complain): void {
  for (const key of idleAttributes(node)) warn(noEffect(key, node.values.type as JointType), key);
}

function checkLimits({ values }: SettingsNode, complain: Complain): void {
  const { type, length, min = -Infinity, max = Infinity } = values;
  if (min > max) return complain(`min: it is more than max, ${max}`, 'min');

  if (type === 'ball') {
    if (max <= 0 || (max >= 180 && max < Infinity))
      complain("max: a ball's cone is above 0 and below 180 degrees", 'max');
  } else if (type === 'hinge' || type === 'slider') {
    const rule = `a ${type}'s limits count from where its bodies stand`;
    if (min > 0) complain(`min: ${rule}, so it is at most 0`, 'min');
    if (max < 0) complain(`max: ${rule}, so it is at least 0`, 'max');
  } else if (max < 0) {
    complain(`max: a ${type} cannot be shorter than 0`, 'max');
  } else if (type === 'rope' && length !== undefined && (length < min || length > max)) {
    complain("length: it is outside the rope's min and max", 'length');
  }
}

function idleAttributes({ values, given }: ElementNode): string[] {
  const fitting = ATTRIBUTES[values.type as JointType];
  return [...given.keys()].filter((key) => PARTICULAR.has(key) && !fitting.includes(key));
}

function noEffect(key: string, type: JointType): string {
  return `${key} has no effect on type="${type}"; it takes anchorA, ${ATTRIBUTES[type].join(', ')} and breakForce`;
}
