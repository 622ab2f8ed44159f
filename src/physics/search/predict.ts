/** The path of one body's centre of mass during a forecast's span, as a moving sphere with some slack. */
import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { DragLaw } from '../flight/drag';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';
import { marginOf } from './sweep';

/** Longer saves building, but leaves more time for bodies to stray. Measured on the belt. */
export const FORECAST_TICKS = 240;
export const LIFETIME = FORECAST_TICKS * TICK_SECONDS;

/** In margins: how far from its forecast a body may be, and how far it may drift in a second. */
const SLACK = 1;
const DRIFT = 0.5;

/** A path that bends by more than this many times the body's size would be paired with too much. */
const MAX_BEND = 32;

const sphere = new Float64Array(ROW);
const law = new DragLaw();

/** What a forecast reads while it is being made, which takes many ticks. */
export interface Outlook {
  readonly bodies: Bodies;
  readonly tick: number;
  /** True if a controller drives the body or a crowd jostles it, so that it is not worth forecasting. */
  isUnpredictable(body: Entity): boolean;
  /** True if the body leans on another, so that its force says nothing about its path. */
  isSupported(body: Entity): boolean;
}

/**
 * Takes the tangent to the body's path in the middle of what is left of the span, with room for the
 * bend. Gives false, and leaves the body's row alone, if it is not worth forecasting.
 */
export function predict(
  spheres: Float64Array,
  outlook: Outlook,
  body: Entity,
  firstTick: number,
): boolean {
  if (outlook.isUnpredictable(body)) return false;

  const { motion } = outlook.bodies;
  const { position, velocity, force, mass, type, drag } = motion;
  const arm = outlook.bodies.rotorOf(body).armOf(motion, body);
  const wait = Math.max(0, firstTick - outlook.tick) * TICK_SECONDS;
  const age = Math.max(0, outlook.tick - firstTick) * TICK_SECONDS;
  const span = LIFETIME - age;
  const isFree = type[body] === DYNAMIC && !outlook.isSupported(body);
  const slowing = isFree ? drag[body] : 0;
  law.over(wait + span / 2, slowing);

  let bend = 0;
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * body + axis;
    const gain = isFree ? force[i] / mass[body] : 0;
    const midSpeed = velocity[i] * law.decay + gain * law.coast;
    const midPosition = position[i] + arm[axis] + velocity[i] * law.coast + gain * law.push;
    sphere[axis] = midPosition - midSpeed * (age + span / 2);
    sphere[VELOCITY + axis] = midSpeed;
    bend += Math.abs(gain - slowing * midSpeed);
  }

  const reach = outlook.bodies.reachOf(body);
  if (bend * span * span > MAX_BEND * reach) return false;

  const margin = marginOf(reach);
  sphere[GROWTH] = DRIFT * margin + (bend * span) / 2;
  sphere[RADIUS] = reach + (1 + SLACK) * margin + (bend * span * span) / 8 - sphere[GROWTH] * age;
  for (let part = 0; part < ROW; part++) spheres[ROW * body + part] = sphere[part];
  return true;
}
