/** The HUD parts that annotate the world: waypoints, other ships and labels. */
import { Color } from 'pixi.js';
import { Label } from '../../components/label';
import { Target } from '../../components/target';
import type { Entity } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3, ZERO } from '../../math/vector';
import { formatDistance } from '../format';
import { COLORS } from '../theme';
import { DIAMOND } from './icons';
import { overlaps } from './layout';
import {
  bracketSizeOf,
  drawnPosition,
  markGoal,
  MAX_MARKED_RADIUS,
  nearestEntities,
  rangeTo,
} from './markers';
import { nameplatesOf } from './nameplates';
import type { HudFrame, HudPart } from './part';

const MAX_ROUTES = 4;

/** The followed ship's waypoints, and those of others if the player has nowhere else to go. */
export const waypoints: HudPart = {
  draw(frame) {
    const { world, ship, hasGoal } = frame;
    if (ship !== undefined && world.has(ship, Target)) return drawRoute(frame, ship);
    if (hasGoal) return;
    for (const pilot of nearestEntities(frame, world.query(Target), MAX_ROUTES))
      drawRoute(frame, pilot);
  },
};

function drawRoute(frame: HudFrame, pilot: Entity): void {
  const { world, ship, camera, pen } = frame;
  const { current } = world.get(pilot, Target);

  world.rows(pilot, Target).forEach(({ position, mark }, index) => {
    const anchor = world.resolve(mark);
    // A wingman's place beside the player is no news to the player.
    if (mark && (anchor === undefined || pilot !== ship)) return;
    const origin = anchor === undefined ? ZERO : drawnPosition(frame, anchor);
    const place = vec3.add(vec3.create(), origin, position);

    const color = COLORS.warn;
    if (pilot === ship && index === current) return markGoal(frame, place, { color });

    const spot = camera.project(place);
    const ink = { color, alpha: index === current ? 1 : 0.7 };
    if (!spot.isOnScreen) return;
    pen.icon(DIAMOND, spot, { ...ink, scale: 0.75 });
    pen.text(`${index + 1}`, { x: spot.x, y: spot.y + 8 }, { ...ink, align: 0.5 });
  });
}

const MAX_SHIPS = 16;
const MAX_NAMES = 5;

/** Other ships that no feature has marked: a blip on the radar, and a name over the nearest. */
export const ships: HudPart = {
  draw(frame) {
    const { world, camera, pen, marked, blips, captions } = frame;
    const names = nameplatesOf(world);
    const others = [...names.keys()].filter((entity) => !marked.has(entity));

    nearestEntities(frame, others, MAX_SHIPS).forEach((ship, rank) => {
      const position = drawnPosition(frame, ship);
      blips.push({ position, color: COLORS.ink });

      const spot = camera.project(position);
      if (!spot.isOnScreen || rank >= MAX_NAMES || world.has(ship, Label)) return;
      const halfSize = bracketSizeOf(frame, ship, spot.depth);
      if (halfSize > MAX_MARKED_RADIUS) return;
      const text = `${names.get(ship)} · ${formatDistance(rangeTo(frame, position))}`;
      const size = pen.measure(text);
      const box = { ...size, x: spot.x - size.width / 2, y: spot.y - halfSize - 16 };
      if (!captions.some((other) => overlaps(box, other))) captions.push(pen.text(text, box));
    });
  },
};

/** Each costs a texture, and more than this could not be read anyway. */
const MAX_LABELS = 64;

/** A label fades over this last share of its range. */
const FADE_SHARE = 0.2;

export const labels: HudPart = {
  draw(frame) {
    const { world, camera, pen, layout } = frame;
    const nearest = nearestEntities(frame, world.query(Label), MAX_LABELS);
    // In order of id, so that each label keeps its painted text from frame to frame.
    for (const entity of nearest.sort((a, b) => a - b)) {
      const { text, offset, color, range } = world.get(entity, Label);
      const position = vec3.add(vec3.create(), drawnPosition(frame, entity), offset);
      const spot = camera.project(position);
      const nearness = 1 - vec3.distance(position, camera.position) / range;
      const alpha = clamp(nearness / FADE_SHARE, 0, 1);
      if (!spot.isOnScreen || alpha === 0) continue;

      pen.text(
        text,
        { x: spot.x, y: spot.y - 10 },
        {
          style: layout.isSmall ? 'small' : 'body',
          align: 0.5,
          wrapWidth: 260,
          color: new Color([...color]).toNumber(),
          alpha,
        },
      );
    }
  },
};
