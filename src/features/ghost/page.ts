import { Renderable } from '../../components/renderable';
import { shipOfSeat } from '../../components/seated';
import { Transform } from '../../components/transform';
import { TICK_SECONDS } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { Geometry } from '../../meshes/mesh';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { shownOutcome } from '../../page/menus';
import { blendedPosition } from '../../render/blended-pose';
import type { Drawable } from '../../render/gpu/drawable';
import type { Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { levelHash } from '../../simulation/level-identity';
import { formatSigned } from '../../ui/format';
import { drawNotice } from '../../ui/hud/notice';
import type { HudFrame } from '../../ui/hud/part';
import { COLORS } from '../../ui/theme';
import fragment from './ghost.frag?raw';
import vertex from './ghost.vert?raw';
import { bestTrack, delayOf, offerTrack, poseAt, TrackRecorder, type Track } from './track';

const GAP_SHOWN_SECONDS = 2.5;

/** In a race, the best run flies along, and each gate shows the time gained or lost on it. */
export default function ghost(game: Game): Feature {
  let best: Track | undefined;
  let recorder: TrackRecorder | undefined;

  function drawGap(frame: HudFrame): void {
    const { world, layout } = frame;
    if (!best || !recorder?.isWhole || delayOf(world, best) === undefined) return;
    if (world.time > (recorder.gateTimes.at(-1) ?? -Infinity) + GAP_SHOWN_SECONDS) return;

    const { splits } = recorder;
    const [own, rival] = [splits.at(-1), best.splits[splits.length - 1]];
    if (own === undefined || rival === undefined) return;
    const color = own - rival < TICK_SECONDS / 2 ? COLORS.good : COLORS.danger;
    drawNotice(frame, layout.alerts, formatSigned(own - rival, 2), { style: 'message', color });
  }

  return {
    hud: [() => ({ order: 3, draw: drawGap })],
    layers: [(stage) => createGhostLayer(stage, () => (game.takeover ? undefined : best))],
    start({ level, world }) {
      best = bestTrack(level.path);
      recorder = new TrackRecorder(world, () => game.scene.camera.seat);
    },
    // The rival flies on, but this run is no longer one to keep.
    afterJump: () => (recorder = undefined),
    afterTick(events) {
      const { world, level } = game.flight;
      recorder?.afterTick(events);
      if (!recorder || world.outcome === 'running') return;

      const track = recorder.finish(levelHash(level));
      recorder = undefined;
      if (!track || shownOutcome(game) !== 'win' || !game.isFair) return;
      if (offerTrack(level.path, track) === 'refused') game.notify('The ghost could not be saved.');
    },
  };
}

/** It fades out within this many metres of the player's ship, which it would otherwise smear. */
const FADE_METRES = 10;

/** Draws a track as a glowing copy of the player's ship. The simulation knows nothing of it. */
function createGhostLayer(stage: Stage, currentTrack: () => Track | undefined): Layer {
  const { world } = stage;
  const place = vec3.create();
  const ship = world.resolve(shipOfSeat(world, 0));
  const isDrawn = ship !== undefined && world.has(ship, Renderable);
  const mesh = isDrawn ? stage.meshes[world.get(ship, Renderable).mesh] : undefined;
  const parts = mesh?.parts.map(({ geometry }) => addPart(stage, geometry, place)) ?? [];

  return {
    update({ camera, time, blend }) {
      const track = currentTrack();
      const delay = track && delayOf(world, track);
      const pose = track && delay !== undefined && poseAt(track, time / TICK_SECONDS - delay);
      const player = world.resolve(shipOfSeat(world, camera.seat));
      for (const part of parts) part.visible = false;
      if (!pose || player === undefined) return;

      const gap = vec3.distance(pose.position, blendedPosition(world, player, blend));
      const uniforms = {
        u_Place: vec3.subtract(place, pose.position, camera.position),
        u_Rotation: pose.rotation,
        u_Scale: world.get(player, Transform).scale,
        u_Strength: clamp(gap / FADE_METRES, 0, 1),
      };
      for (const part of parts) {
        Object.assign(part.uniforms, uniforms);
        part.visible = true;
      }
    },
  };
}

function addPart(stage: Stage, { positions, normals, indices }: Geometry, place: vec3): Drawable {
  const attributes = {
    a_Position: { size: 3, data: positions },
    a_Normal: { size: 3, data: normals },
  };
  const shape = { attributes, indices };
  const distanceOf = (): number => vec3.length(place);
  return stage.add({ vertex, fragment, shape, blend: 'additive', sides: 'front', distanceOf });
}
