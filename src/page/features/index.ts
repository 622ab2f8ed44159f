import type { CreateFeature } from '../feature';
import { toggledFeature } from '../toggled-feature';
import cameraControls from './camera-controls';
import ghost from './ghost';
import hints from './hints';
import hud from './hud';
import menus from './menus';
import quality from './quality';
import replay from './replay';
import results from './results';
import sound from './sound';
import touch from './touch';

/** Everything that the page does besides flying and drawing. Delete a line to go without. */
export const FEATURES: readonly CreateFeature[] = [
  menus,
  cameraControls,
  quality,
  sound,
  hud,
  hints,
  touch,
  results,
  ghost,
  replay,
  toggledFeature({ code: 'F2', label: 'Inspector' }, () => import('./inspector')),
  toggledFeature({ code: 'F3', label: 'Stats' }, () => import('./stats')),
  toggledFeature({ code: 'F4', label: 'Physics view' }, () => import('./physics-view')),
  toggledFeature({ code: 'F9', label: 'Re-fly on save' }, () => import('./refly')),
];
