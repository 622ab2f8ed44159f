/** The HUD's readings of fuel, altitude and time warp. */
import { positionOf, radiusOf } from '../../components/body';
import { Propellant } from '../../components/propellant';
import { RigidBody } from '../../components/rigid-body';
import type { Entity } from '../../ecs';
import { landingLimitsOf, tiltOf } from '../../gameplay/landing/landed';
import { clamp, degrees } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { Clock } from '../../page/clock';
import { verticalAt } from '../../physics/gravity';
import { carriedMassOf } from '../../physics/joints/craft';
import { upAt } from '../../render/camera/horizon';
import { measureAltitude, type Altitude } from '../../steering';
import { formatDistance } from '../../ui/format';
import { drawMeter, drawReading } from '../../ui/hud/meter';
import { drawNotice } from '../../ui/hud/notice';
import type { HudFrame, HudPart } from '../../ui/hud/part';
import { COLORS } from '../../ui/theme';
import { aidsOf } from './settings';
import { thrustOf } from './time-warp';

const ROW_HEIGHT = 18;
const LOW_FUEL = 0.2;

/** What is left in the tank, and the change of speed that it can still give. */
export function fuelGauge(): HudPart {
  return {
    draw({ world, ship, pen, layout }) {
      if (ship === undefined || !world.has(ship, Propellant) || !world.has(ship, RigidBody)) return;
      const { impulse, used } = world.get(ship, Propellant);
      const share = clamp(1 - used / impulse, 0, 1);
      const color = share > LOW_FUEL ? COLORS.good : share > 0 ? COLORS.warn : COLORS.danger;
      const left = `${Math.floor((share * impulse) / carriedMassOf(world, ship))} m/s`;

      const row = layout.gauges.take(ROW_HEIGHT + 12);
      drawReading(pen, row, 'Fuel', share > 0 ? left : 'Empty', color);
      drawMeter(pen, { ...row, y: row.y + ROW_HEIGHT + 1, height: 4 }, color, share);
    },
  };
}

type Reading = readonly [caption: string, value: string, color?: number];

/** Height and rate of descent near a planet, and in a landing how the ship stands against its limits. */
export function altimeter(): HudPart {
  return {
    order: 1,
    draw(frame) {
      const { world, ship, pen, layout } = frame;
      if (ship === undefined || !world.has(ship, RigidBody)) return;
      const altitude = isNearGround(frame, ship) && measureAltitude(world, ship);
      if (!altitude) return;

      // The column grows upwards.
      for (const [caption, value, color] of readingsOf(frame, ship, altitude).toReversed()) {
        drawReading(pen, layout.gauges.take(ROW_HEIGHT), caption, value, color);
      }
    },
  };
}

/** A floor under a level's own gravity is no planet, and gets no readings unless it is landed on. */
function isNearGround({ world }: HudFrame, ship: Entity): boolean {
  if (landingLimitsOf(world, ship) || aidsOf(world).path) return true;
  const position = positionOf(world, ship);
  return verticalAt(world, position, ship)?.well !== undefined && !!upAt(world, position, ship);
}

/** Below this many of the ship's radii, the readings are judged by the limits of a `<Landed>`. */
const FINAL_RADII = 12;
/** Above this drift, in m/s, it helps to know how much room it takes to stop. */
const FAST_DRIFT = 15;

function readingsOf({ world }: HudFrame, ship: Entity, altitude: Altitude): Reading[] {
  const { height, climb } = altitude;
  const drift = vec3.length(altitude.drift);
  const limits = landingLimitsOf(world, ship);
  const isFinal = limits && height < FINAL_RADII * radiusOf(world, ship);
  const judge = (isGood: boolean): number => (isGood ? COLORS.good : COLORS.warn);
  const pace = isFinal ? judge(Math.hypot(climb, drift) <= limits.maxSpeed) : COLORS.ink;
  const speed = (value: number): string => `${value.toFixed(value < 9.95 ? 1 : 0)} m/s`;

  const readings: Reading[] = [
    ['Altitude', height < 9.95 ? `${height.toFixed(1)} m` : formatDistance(height)],
    [climb > 0.05 ? 'Climb' : 'Descent', speed(Math.abs(climb)), pace],
    ['Drift', speed(drift), pace],
  ];
  const thrust = thrustOf(world, ship);
  if (isFinal) {
    const tilt = tiltOf(world, ship, limits);
    readings.push(['Tilt', `${Math.round(degrees(tilt))}°`, judge(tilt <= limits.maxTilt)]);
  } else if (limits && drift > FAST_DRIFT && thrust > 0) {
    readings.push(['To stop', formatDistance((drift * drift) / (2 * thrust))]);
  }
  return readings;
}

/** The rate that is reached is averaged over about this many real seconds. */
const AVERAGING_SECONDS = 1;
/** Below this share of the rate that was asked for, the one that is reached shows too. */
const SHORTFALL = 0.8;

/** Says how fast time is running, while it is warped. */
export function warpNotice(clock: Pick<Clock, 'warp' | 'isRunning'>): HudPart {
  let since: { warp: number; time: number; realTime: number } | undefined;
  let reached = Infinity;

  return {
    draw(frame) {
      const { warp, isRunning } = clock;
      const now = { warp, time: frame.world.time, realTime: performance.now() / 1000 };
      if (since?.warp !== warp || !isRunning) [since, reached] = [now, Infinity];
      if (now.realTime - since.realTime > AVERAGING_SECONDS) {
        reached = (now.time - since.time) / (now.realTime - since.realTime);
        since = now;
      }
      if (warp === 1) return;

      const shortfall = reached < SHORTFALL * warp ? `, reaching ${Math.round(reached)}×` : '';
      const options = { style: 'message', color: COLORS.accent } as const;
      drawNotice(frame, frame.layout.alerts, `Time ${warp}×${shortfall}`, options);
    },
  };
}
