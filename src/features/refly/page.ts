import { positionOf } from '../../components/body';
import type { World } from '../../ecs';
import type { Level } from '../../level/level';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { inSlices } from '../../page/clock';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import type { Camera } from '../../render/camera/camera';
import { Playback } from '../../simulation/replay/playback';
import type { Recording } from '../../simulation/replay/recording';
import { DOT } from '../../ui/hud/icons';
import { Pen } from '../../ui/hud/pen';
import { COLORS } from '../../ui/theme';

/** Where the ships went, by their names. */
type Paths = Map<string, vec3[]>;

const INKS = { before: { color: COLORS.warn }, after: { color: COLORS.accent } };

/** Edit, then re-fly: a save flies the inputs so far with the new numbers, and shows both paths. */
export default function refly(game: Game): Feature {
  const pen = game.overlay.addChild(new Pen());
  let shown: { before: Paths; after: Paths } | undefined;
  let restoreView: (() => void) | undefined;

  game.notify('Re-fly is on: save the level to fly these inputs again');
  game.levels.onSave = async (level) => {
    const recording = game.playback?.recording ?? lastLevelOf(game.flight.recording());
    const before = await traceOldFlight(game, recording);
    const after = await flyAgain(game, level, recording);
    shown = { before, after };
    game.clock.paused = true;
    const points = [...before.values(), ...[...after.values()].reverse()].flat();
    restoreView = lookOver(game.scene.camera, game.flight.world, points);
    game.notify('Re-flown: drag to look round, and P flies on');
  };

  return {
    start() {
      shown = restoreView = undefined;
    },
    afterJump() {},
    afterTick() {
      restoreView?.();
      restoreView = undefined;
    },
    draw({ width }) {
      pen.clear();
      if (!shown || game.menus.isOpen) return;
      for (const [index, run] of (['before', 'after'] as const).entries()) {
        for (const points of shown[run].values()) {
          const spots = points.map((point) => game.scene.camera.project(point));
          pen.path(spots, INKS[run]);
          pen.icon(DOT, spots.at(-1)!, { ...INKS[run], scale: 1.4 });
        }
        const legend = { x: width / 2 + (index === 0 ? -10 : 10), y: 76 };
        pen.text(run, legend, { ...INKS[run], style: 'caption', align: 1 - index });
      }
    },
    dispose() {
      restoreView?.();
      game.levels.onSave = undefined;
      game.notify('Re-fly is off');
      pen.destroy();
    },
  };
}

function lastLevelOf(recording: Recording): Recording {
  return recording.sequels?.at(-1) ?? recording;
}

/** The old paths are simulated again, so that flights need not keep them just in case. */
async function traceOldFlight(game: Game, recording: Recording): Promise<Paths> {
  const playback = new Playback(game.flight.level, recording);
  const { paths, step } = traced(playback);
  await inSlices(recording.ticks, step, (done) => game.progress.show('Tracing', done));
  playback.flight.dispose();
  return paths;
}

/** The player takes over where the inputs end. */
async function flyAgain(game: Game, level: Level, recording: Recording): Promise<Paths> {
  const playback = new Playback(level, recording, { editedFrom: game.flight.level });
  const { paths, step } = traced(playback);
  await game.start(playback.flight, undefined, 'restart');
  game.isFair = false;
  await game.skip(recording.ticks, () => {
    const events = step();
    game.timeline?.note(playback.input);
    return events;
  });
  return paths;
}

/** Enough for a smooth curve, and few enough to draw each frame. */
const POINTS_PER_PATH = 300;
const MAX_PATHS = 8;

/** Gives a `step` for the playback that also adds to the `paths`. */
function traced(playback: Playback): { paths: Paths; step: Playback['step'] } {
  const { world } = playback.flight;
  const { ticks } = playback.recording;
  const ticksPerPoint = Math.max(1, Math.ceil(ticks / POINTS_PER_PATH));
  const paths: Paths = new Map();
  addPoints(paths, world);
  return {
    paths,
    step() {
      const events = playback.step();
      if (playback.tick % ticksPerPoint === 0 || playback.isDone) addPoints(paths, world);
      return events;
    },
  };
}

function addPoints(paths: Paths, world: World): void {
  for (const [name, entity] of world.entities.named) {
    const isShip = world.controllers.on(entity).length > 0;
    const hasRoom = paths.size < MAX_PATHS || world.refer(entity) === world.player;
    if (isShip && hasRoom && !paths.has(name)) paths.set(name, []);
    paths.get(name)?.push(positionOf(world, entity));
  }
}

/** How far the view is raised, as a drag in screen heights: about 30°. */
const RISE = 0.17;

/**
 * Pulls the camera back to take in paths, which lie behind the ship where the chase view would not
 * show them. Gives a function that puts the view back.
 */
function lookOver(camera: Camera, world: World, points: readonly ReadonlyVec3[]): () => void {
  const { subject, mode } = camera;
  if (points.length === 0) return () => {};
  // The ship may have been lost in the new flight, and the camera have drifted on from there.
  if (subject === undefined) camera.lookAt(points.at(-1)!);
  const ship = subject === undefined ? camera.focus : positionOf(world, subject);
  const extent = Math.max(...points.map((point) => vec3.distance(point, ship)));

  camera.mode = 'orbit';
  camera.orbitBy(0, RISE * camera.height);
  camera.update(1);
  const range = extent / Math.tan(camera.fov / 2);
  camera.zoomBy(Math.max(1, range / vec3.distance(camera.position, ship)));

  return () => {
    if (camera.subject === undefined) return;
    camera.follow(camera.subject);
    camera.mode = mode;
  };
}
