import type { CreateFeature } from '../feature';
import cameraControls from './camera-controls';
import menus from './menus';

/** Everything that the page does besides flying and drawing. Delete a line to go without. */
export const FEATURES: readonly CreateFeature[] = [menus, cameraControls];
