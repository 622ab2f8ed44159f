/**
 * The import for a feature's `page`: HUD parts, layers, keys and menus. It needs a browser.
 * @module driftwing/page
 */

// A feature on the page
export type { CreateFeature, Debrief, Feature, PageFrame, PageKey } from './feature';
export type { Game } from './game';
export type { Clock } from './clock';
export type { Levels } from './levels';
export type { Flight } from '../simulation/flight';
export { readStored, writeStored } from './storage';

// Menus and panels
export { button, element, setText } from '../ui/dom';
export type { Choice, Setting } from '../ui/menus/items';
export type { MenuStack } from '../ui/menus/menu-stack';
export { menuScreen } from '../ui/menus/screens';
export type { Menu } from '../ui/menus/screens';
export { backChoice, levelsChoice, openPauseMenu, restartChoice } from './menus';

// The HUD
export type { Blip, CreateHudPart, HudFrame, HudPart } from '../ui/hud/part';
export type { Column, Layout } from '../ui/hud/layout';
export { drawMeter, drawReading } from '../ui/hud/meter';
export {
  bracketSizeOf,
  drawBrackets,
  drawnPosition,
  drawnWith,
  markGoal,
  nearest,
  PLAIN_TO_SEE,
  pointTowards,
  rangeTo,
} from '../ui/hud/markers';
export { Pen } from '../ui/hud/pen/pen';
export type { Box, Ink, Point, TextOptions } from '../ui/hud/pen/pen';
export { ARROW, circle, DIAMOND, DOT } from '../ui/hud/pen/icons';
export type { Icon } from '../ui/hud/pen/icons';
export { formatDistance, formatSigned, formatTime } from '../ui/format';
export { COLORS } from '../ui/theme';

// The 3D scene
export type { Layer, LayerFactory, SceneFrame } from '../render/layer';
export type { Stage } from '../render/stage';
export type { Camera } from '../render/camera/camera';
export type { DrawableSpec } from '../render/gpu/drawable';
export { POINT, QUAD } from '../render/gpu/shape';
export { Rows } from '../render/instances/rows';
export { blendedPose, blendedPosition } from '../render/blended-pose';
