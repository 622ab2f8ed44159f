/** Flying with a rope, which a ship at full thrust would snap as it comes taut. */
import { positionOf, velocityOf } from '../components/body';
import { Joint } from '../components/joint';
import { directionOf, displacement, dot, pointAlong } from '../math/algebra';
import { craftOf, tethersOf } from '../physics/joints/craft';
import type { Guidance } from './guidance';
import type { Helm } from './helm';
import { approachSpeed } from './kinematics';

/** In m/s: how fast the last of the slack is taken up. */
const SNATCH_SPEED = 1.5;
/** The share of its thrust with which it plans to slow down for that. */
const BRAKING_SHARE = 0.2;

/** Holds the guidance to a speed at which each slack rope comes taut gently. */
export function takeUpSlack(helm: Helm, guidance: Guidance): void {
  const { world, entity } = helm;
  if (world.query(Joint).length === 0) return;

  let { desiredVelocity } = guidance;
  for (const { joint, body } of tethersOf(world, craftOf(world, entity))) {
    const { type, length = 0, travel, force } = world.get(joint, Joint);
    if (type !== 'rope' || force > 0) continue;

    const away = directionOf(displacement(positionOf(world, body), helm.position), helm.axis);
    const parting = dot(displacement(velocityOf(world, body), desiredVelocity), away);
    const brakes = { deceleration: BRAKING_SHARE * helm.thrust, lag: helm.turnDelay, drag: 0 };
    const allowed = approachSpeed(Math.max(0, length - travel), brakes, SNATCH_SPEED);
    if (parting > allowed) desiredVelocity = pointAlong(desiredVelocity, away, allowed - parting);
  }
  guidance.desiredVelocity = desiredVelocity;
}
