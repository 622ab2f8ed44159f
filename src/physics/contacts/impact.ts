/**
 * The instant in which two bodies bounce. Rapier is not used for it, since its restitution is off by
 * several per cent between flat faces, and sets a crate spinning that lands flat.
 */
import { vec3, writeVec3 } from '../../math/vector';
import type { Encounter } from './encounter';
import { mobilityAt, pushAt, slipAt } from './impulse';
import type { Mover, State } from './mover';

const tangent = vec3.create();

/** Restitution, then friction; neither can add energy. Gives the impulse along the normal. */
export function bounce(encounter: Encounter, restitution: number): number {
  const { pair, contact } = encounter;
  const { point, normal } = contact;
  const closing = vec3.dot(slipAt(encounter, point), normal);
  const mobility = mobilityAt(encounter, point, normal);
  if (closing <= 0 || mobility === 0) return 0;

  const impulse = ((1 + restitution) * closing) / mobility;
  pushAt(encounter, point, normal, impulse);

  const slip = slipAt(encounter, point);
  const sliding = vec3.length(vec3.scaleAndAdd(tangent, slip, normal, -vec3.dot(slip, normal)));
  if (sliding > 0) {
    vec3.scale(tangent, tangent, 1 / sliding);
    const grip = (impulse * (pair.a.friction + pair.b.friction)) / 2;
    pushAt(
      encounter,
      point,
      tangent,
      Math.min(grip, sliding / mobilityAt(encounter, point, tangent)),
    );
  }
  keepMotion(pair.a.mover, encounter.a);
  keepMotion(pair.b.mover, encounter.b);
  return impulse;
}

/** As two smooth, perfectly elastic spheres, which part at `leastSpeed` or more. */
export function bounceSimply(
  { pair, a, b, closing, contact }: Encounter,
  leastSpeed: number,
): number {
  if (closing <= 0) return 0;

  const [one, other] = [pair.a.mover, pair.b.mover];
  const impulse = (closing + Math.max(closing, leastSpeed)) / (1 / one.weight + 1 / other.weight);
  vec3.scaleAndAdd(a.velocity, a.velocity, contact.normal, -impulse / one.weight);
  vec3.scaleAndAdd(b.velocity, b.velocity, contact.normal, impulse / other.weight);
  keepMotion(one, a);
  keepMotion(other, b);
  return impulse;
}

function keepMotion(mover: Mover, state: State): void {
  if (!mover.isDynamic) return;
  writeVec3(mover.motion.velocity, mover.row, state.velocity);
  writeVec3(mover.motion.angularVelocity, mover.row, state.spin);
}
