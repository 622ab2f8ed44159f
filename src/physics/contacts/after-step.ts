/** What is left to do when Rapier has stepped a cluster. */
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import { isZero } from '../flight/motion';
import type { Cluster } from '../solver/cluster';
import { Encounter } from './encounter';
import { bounce } from './impact';
import type { Mover } from './mover';
import type { Part } from './part';
import { beginContact } from './responses';

/** That speed stays below this share of the ball's own. More is a real blow, as from a wall. */
const MAX_FALSE_SPEED = 0.15;

const measured = new Encounter();

/** Takes up the contacts that Rapier began and ended in a crowd's last step. */
export function followCrowd(world: World, { rapier, clock }: Cluster): void {
  rapier.events.drainCollisionEvents((collider, other, hasBegun) => {
    const pair = rapier.pairOf(collider, other);
    if (!pair) return;

    pair.touchingShapes = Math.max(0, pair.touchingShapes + (hasBegun ? 1 : -1));
    if (hasBegun && !pair.isTouching) {
      beginContact(
        world,
        pair,
        measured.measure(pair, clock),
        rapier.impulseBetween(collider, other),
      );
    }
    if (pair.isInCrowd && pair.touchingShapes === 0) pair.isTouching = false;
  });
}

/**
 * Within a step, Rapier lets a rolling ball's point of contact rise with the ball, and the ball
 * fall after it. That leaves it with a speed into the ground that it does not really have.
 */
export function levelRollingBalls({ members, supports, clock }: Cluster): void {
  if (supports.length === 0 && !members.some(canPress)) return;

  for (const { parts } of members) {
    for (const part of parts) {
      if (part.model.shapes.some(isSphere)) level(part, clock);
    }
  }
}

/** Convex bodies with no force on them, such as two rocks that graze, have nothing to fall towards. */
function canPress({ parts, motion, row }: Mover): boolean {
  const { shapes } = parts[0].model;
  const isConvex = parts.length === 1 && shapes.length === 1 && shapes[0].kind !== 'triangles';
  return !isConvex || !isZero(motion.force, row) || motion.drag[row] !== 0;
}

function level({ pairs }: Part, time: number): void {
  for (const pair of pairs) {
    if (!pair.isHeld) continue;
    const { isPointlike, distance, closing, a, b } = measured.measure(pair, time);
    const isBlow = closing > MAX_FALSE_SPEED * vec3.distance(a.velocity, b.velocity);
    if (isPointlike && distance <= pair.partingGap / 2 && !isBlow) bounce(measured, 0);
  }
}

function isSphere({ kind }: Shape): boolean {
  return kind === 'sphere';
}
