/** Short ways to write the levels of the physics tests, and to read their reports. */
import { vec3 } from '../../src/math/vector';

export const EARTH = { gravity: [0, -9.8, 0] };
export const SMOOTH = { restitution: 1, friction: 0 };
export const SIMPLE = { response: 'simple' };
export const WALL = { type: 'static', ...SMOOTH };

export function tag(name, attributes = {}, ...children) {
  const text = Object.entries(attributes).map(
    ([key, value]) => `${key}="${[value].flat().join(' ')}"`,
  );
  return `<${name} ${text.join(' ')}>${children.flat().join('')}</${name}>`;
}

export const level = (attributes, ...children) => tag('level', attributes, ...children);
export const sphere = (radius, more = {}) => tag('Sphere', { radius, ...more });
export const box = (size, more = {}) => tag('Box', { size, ...more });

/** An entity with a model of its own. */
export function body(name, model, placement = {}, ...shapes) {
  return (
    tag('PhysicsModel', { name, ...model }, ...shapes) +
    tag('PhysicsEntity', { name, physicsModel: name, ...placement })
  );
}

export const floor = (model = {}, placement = {}) =>
  body('floor', { type: 'static', ...model }, placement, '<Plane/>');

export const plus = (a, b) => vec3.add([], a, b);
export const minus = (a, b) => vec3.subtract([], a, b);
export const times = (a, factor) => vec3.scale([], a, factor);

export function collisions(report, name) {
  const all = report.events.filter(({ type }) => type === 'collision');
  return all.filter(({ entity, other }) => !name || entity === name || other === name);
}

export const CUBE = box([1, 1, 1]);
export const crate = (name, position, more = {}, model = {}) =>
  body(name, model, { position, ...more }, CUBE);
