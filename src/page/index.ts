/**
 * The import for a feature's `page`: HUD parts, layers, keys and menus. It needs a browser.
 * @module driftwing/page
 */

// A feature on the page
export type { CreateFeature, Debrief, Driver, Feature, PageFrame, PageKey } from './feature';
export type { Arrival, FileKind, SavedGames, Takeover } from './feature';
export type { Game } from './game';
export type { Clock } from './clock';
export type { Levels } from './levels';
export type { PlayerInput } from '../input/player-input';
export { readStored, writeStored } from './storage';

// Levels, flights and recordings
export { listLevels } from './level-library';
export type { LevelEntry } from './level-library';
export type { Level } from '../level/level';
export { Flight } from '../simulation/flight';
export type { FlightOptions, FlightSnapshot } from '../simulation/flight';
export { levelHash } from '../simulation/level-identity';
export type { Save } from '../simulation/saves/save';
export { readSave, writeSave } from '../simulation/saves/save-file';
export type { PlaybackOptions, PlaybackSnapshot } from '../simulation/replay/playback';
export { Playback } from '../simulation/replay/playback';
export type { Timeline } from '../simulation/timeline';
export { readRecording, writeRecording } from '../simulation/replay/recording';
export type { Recording } from '../simulation/replay/recording';

// Menus and panels
export { menuScreen, wideScreen } from '../ui/menus/screens';
export type { Menu } from '../ui/menus/screens';
export { choiceItem, heading, settingItem } from '../ui/menus/screens';
export type { Choice, Setting } from '../ui/menus/screens';
export { backChoice, levelName, levelsChoice, openPauseMenu, restartChoice } from './menus';
export type { MenuStack } from '../ui/menus/menu-stack';
export type { Edge, Panels } from '../ui/panels/panels';
export { button, element, liveText, setText } from '../ui/dom';
export { portraitOf } from './portraits';
export { download } from '../ui/download';
export type { Content } from '../ui/dom';
export type { ProblemPanel } from '../ui/notices/notices';
export type { ProgressBar } from '../ui/notices/notices';

// The HUD
export type { Blip, CreateHudPart, HudFrame, HudPart } from '../ui/hud/part';
export type { Layout, LayoutColumn } from '../ui/hud/layout';
export { drawMeter, drawReading } from '../ui/hud/meter';
export { drawNotice, noticeHeight } from '../ui/hud/notice';
export { formatDistance, formatSigned, formatTime } from '../ui/format';
export { nameOfSeat, shownNameOf } from '../ui/names';
export { COLORS } from '../ui/theme';

// Markers on the HUD
export {
  bracketSizeOf,
  drawArrowTo,
  drawBrackets,
  drawnPoint,
  drawnPosition,
  markGoal,
  MAX_MARKED_RADIUS,
  nearestEntities,
  rangeTo,
} from '../ui/hud/markers';

// Drawing in 2D
export { Pen } from '../ui/hud/pen';
export type { Ink, Point, Rect, TextOptions, TextStyleName } from '../ui/hud/pen';
export { ARROW, circlePath, DIAMOND, DOT } from '../ui/hud/icons';
export type { Icon } from '../ui/hud/icons';

// The 3D scene
export type { Scene } from '../render/scene';
export type { Camera, CameraRig } from '../render/camera/camera';
export type { MapFraming } from '../render/camera/map-view';
export type { Lens, ScreenPoint } from '../render/camera/lens';
export type { Quality, QualityName, QualitySettings } from '../render/quality';
export type { DynamicLight, Layer, LayerFactory, SceneFrame } from '../render/layer';
export type { Stage } from '../render/stage';
export { blendedPose, blendedPosition, blendedRotation } from '../render/blended-pose';
export { poseFromCamera } from '../render/layer';
export { toLinear } from '../math/color';

// Effects
export { BeamBatch } from '../render/batches/beam';
export type { BeamLine } from '../render/batches/beam';
export { GlowBatch, RibbonBatch, ShardBatch, SpriteBatch } from '../render/batches';
export type { Glow, RibbonPoint, Shard, Sprite } from '../render/batches';

// Your own shaders
export { ORDER, POINT, QUAD } from '../render/gpu/drawable';
export type { Drawable, DrawableSpec, VertexData } from '../render/gpu/drawable';
export { Rows } from '../render/gpu/rows';
export type { BakeSpec } from '../render/gpu/textures';

// Sound
export { playSound } from '../features/sound/play-sound';
export { decodeSound, synthesize } from '../features/sound/synthesizer';
export type { Oscillator, Patch } from '../features/sound/synthesizer';
