import { Color } from 'pixi.js';
import { Label } from '../../../components/label';
import { clamp } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import { drawnPosition, nearest } from '../markers';
import type { HudPart } from '../part';

/** Each costs a texture, and more than this could not be read anyway. */
const MAX_LABELS = 64;

/** A label fades over this last share of its range. */
const FADE_SHARE = 0.2;

export const labels: HudPart = {
  draw(frame) {
    const { world, camera, pen, layout } = frame;
    // In order of id, so that each label keeps its painted text from frame to frame.
    for (const entity of nearest(frame, world.query(Label), MAX_LABELS).sort((a, b) => a - b)) {
      const { text, offset, color, range } = world.get(entity, Label);
      const position = vec3.add(vec3.create(), drawnPosition(frame, entity), offset);
      const spot = camera.project(position);
      const alpha = clamp(
        (1 - vec3.distance(position, camera.position) / range) / FADE_SHARE,
        0,
        1,
      );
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
