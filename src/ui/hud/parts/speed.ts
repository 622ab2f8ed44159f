import { velocityOf } from '../../../components/body';
import { FlightStatus } from '../../../components/flight-status';
import { RigidBody } from '../../../components/rigid-body';
import type { Row } from '../../../ecs';
import { vec3 } from '../../../math/vector';
import { COLORS } from '../../theme';
import { drawMeter } from '../meter';
import type { HudFrame, HudPart } from '../part';

type Status = Row<typeof FlightStatus.fields & typeof FlightStatus.state>;

/** The share of the throttle bar that stands for reverse. */
const REVERSE_SHARE = 0.2;

/** Speed, and the throttle of a ship that has one. */
export const speed: HudPart = {
  draw(frame) {
    const { world, ship, pen, layout } = frame;
    if (ship === undefined || !world.has(ship, RigidBody)) return;
    const status = world.has(ship, FlightStatus) ? world.get(ship, FlightStatus) : undefined;
    if (status) drawThrottle(frame, status);

    const row = layout.gauges.take(38);
    const value = vec3.length(velocityOf(world, ship));
    const digits = value.toFixed(value < 9.95 ? 1 : 0);
    const figure = pen.text(digits, { x: row.x - 2, y: row.y }, { style: 'figure' });
    pen.text('m/s', { x: figure.x + figure.width + 2, y: row.y + 17 }, { color: COLORS.dim });
  },
};

function drawThrottle({ pen, layout }: HudFrame, status: Status): void {
  const row = layout.gauges.take(24);
  const { throttle } = status;
  const { caption, color } = modeOf(status);
  const lever = REVERSE_SHARE + throttle * (throttle < 0 ? REVERSE_SHARE : 1 - REVERSE_SHARE);

  drawMeter(pen, { ...row, height: 4 }, color, lever, REVERSE_SHARE);
  pen.box({ x: row.x + REVERSE_SHARE * row.width - 1, y: row.y - 2, width: 2, height: 8 });
  const captionColor = color === COLORS.accent ? COLORS.dim : color;
  pen.text(caption, { x: row.x - 1, y: row.y + 9 }, { style: 'caption', color: captionColor });
}

function modeOf({ boosting, braking, assist }: Status): { caption: string; color: number } {
  if (braking) return { caption: 'Brake', color: COLORS.danger };
  if (boosting) return { caption: 'Boost', color: COLORS.warn };
  if (!assist) return { caption: 'Assist off', color: COLORS.warn };
  return { caption: 'Throttle', color: COLORS.accent };
}
