import { addLocalForce, defineController, forwardSpeed, number } from 'driftwing';

/** The smallest useful controller. Copy this file, change the tag, and levels can use the copy. */
export default defineController({
  tag: 'CruiseController',
  doc: 'Thrusts along the nose until the ship reaches a set speed.',
  fields: {
    speed: number({ default: 40, min: 0, unit: 'm/s', doc: 'Speed to hold.' }),
    maxForce: number({ default: 35, min: 0, unit: 'N', doc: 'Engine thrust.' }),
  },
  update(world, entity, { speed, maxForce }) {
    if (forwardSpeed(world, entity) < speed) addLocalForce(world, entity, [maxForce, 0, 0]);
  },
});
