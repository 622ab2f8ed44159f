import { vec3 } from '../../src/math/vector';

export const BALL = '<PhysicsModel name="ball"><Sphere radius="1"/></PhysicsModel>';

/** A round body with a well, and its model. */
export function globe(name, { radius, strength, type = 'static', rest = '', inside = '' }) {
  return `<PhysicsModel name="${name}" type="${type}" mass="1e15"><Sphere radius="${radius}"/></PhysicsModel>
    <PhysicsEntity name="${name}" physicsModel="${name}" ${rest}><Gravity strength="${strength}"/>${inside}</PhysicsEntity>`;
}

export const ball = (name, rest) => `<PhysicsEntity name="${name}" physicsModel="ball" ${rest}/>`;

export const gap = ({ entities }, a, b) =>
  vec3.distance(entities[a].position, entities[b].position);
