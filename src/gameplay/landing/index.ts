import { defineFeature } from '../../feature';
import { addBehaviour } from '../orders';
import { Landed, landOnOrder } from './landed';

/** The goal `Landed`, and the task `land` for every pilot. */
export const landing = defineFeature({
  name: 'landing',
  declarations: [Landed],
  systems: [{ name: 'landing', start: (world) => addBehaviour(world, landOnOrder) }],
});
