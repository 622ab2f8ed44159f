import { defineFeature } from '../../feature';
import { addBehaviour } from '../orders';
import { DockController, dockOnOrder } from './dock-controller';
import { Docked } from './docked';
import { DockingPort } from './port';

/** Docking ports, a pilot that docks, the goal `Docked`, and the HUD's aids. */
export const docking = defineFeature({
  name: 'docking',
  declarations: [DockController, Docked, DockingPort],
  systems: [{ name: 'docking', start: (world) => addBehaviour(world, dockOnOrder) }],
  page: () => import('./page'),
});
