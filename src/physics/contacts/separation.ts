import { SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { createPose } from '../../math/pose';
import { readQuat, readVec3, vec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { isZero } from '../flight/motion';
import { Solid } from '../geometry/solid';
import { Gap, measureSolids } from '../geometry/solid-distance';
import { GROWTH, RADIUS, ROW } from '../search/spheres';
import { writeSweep } from '../search/sweep';

/** A share of a body's reach that is well above the gap at which shapes count as touching. */
const GRAZE = 1e-3;

const sweep = new Float64Array(ROW);

/** One body of a pair, at the start of the tick. */
class Flyer {
  readonly pose = createPose();
  readonly solid = new Solid();
  readonly velocity = vec3.create();
  /** How far its surface can get within the tick, leaving its velocity aside. */
  wander = NaN;

  read(bodies: Bodies, body: Entity): void {
    const { position, rotation, velocity } = bodies.motion;
    readVec3(this.pose.position, position, body);
    readQuat(this.pose.rotation, rotation, body);
    readVec3(this.velocity, velocity, body);
    writeSweep(sweep, 0, bodies, body);
    this.readWander(bodies, body);
  }

  private readWander(bodies: Bodies, body: Entity): void {
    const { angularVelocity, scale } = bodies.motion;
    const x = angularVelocity[3 * body];
    const y = angularVelocity[3 * body + 1];
    const z = angularVelocity[3 * body + 2];
    const angle = Math.sqrt(x * x + y * y + z * z) * TICK_SECONDS;
    // A spin can grow as its axis wanders, but no faster than this.
    const greatest = angle / Math.max(0, 1 - angle * bodies.rotorOf(body).wobble);

    // Turning brings a ball no nearer to anything.
    const { shapes } = bodies.modelOf(body);
    const ball = shapes.length === 1 && shapes[0].kind === 'sphere' ? shapes[0].radius : 0;
    const arm = sweep[RADIUS] - ball * scale[body];
    const graze = GRAZE * Math.min(sweep[RADIUS], 10);
    this.wander = sweep[GROWTH] * TICK_SECONDS + greatest * arm + graze;
  }
}

const one = new Flyer();
const other = new Flyer();
const gap = new Gap();

/**
 * True if a plane parts two freely flying bodies throughout the tick. That settles most pairs of
 * rocks, with nothing kept from one tick to the next.
 */
export function staysSeparated(
  bodies: Bodies,
  response: Readonly<Uint8Array>,
  a: Entity,
  b: Entity,
): boolean {
  const { scale, torque } = bodies.motion;
  // Two simple bodies meet with their bounding spheres.
  if (response[a] === SIMPLE && response[b] === SIMPLE) return false;
  if (!isZero(torque, a) || !isZero(torque, b)) return false;

  one.read(bodies, a);
  other.read(bodies, b);
  for (const shape of bodies.modelOf(a).shapes) {
    one.solid.place(shape, one.pose, scale[a]);
    for (const otherShape of bodies.modelOf(b).shapes) {
      other.solid.place(otherShape, other.pose, scale[b]);
      if (!solidsStayApart()) return false;
    }
  }
  return true;
}

function solidsStayApart(): boolean {
  if (one.solid.shape.kind === 'triangles' || other.solid.shape.kind === 'triangles') return false;

  const wander = one.wander + other.wander;
  const x = (one.velocity[0] - other.velocity[0]) * TICK_SECONDS;
  const y = (one.velocity[1] - other.velocity[1]) * TICK_SECONDS;
  const z = (one.velocity[2] - other.velocity[2]) * TICK_SECONDS;
  gap.limit = Math.sqrt(x * x + y * y + z * z) + wander;
  if (areBoundsApart(one.solid, other.solid)) return true;

  const { distance, normal } = measureSolids(gap, one.solid, other.solid);
  return distance > Math.max(0, x * normal[0] + y * normal[1] + z * normal[2]) + wander;
}

/** The search's spheres have margins, so this spares measuring many hulls. */
function areBoundsApart(a: Solid, b: Solid): boolean {
  const x = a.position[0] - b.position[0];
  const y = a.position[1] - b.position[1];
  const z = a.position[2] - b.position[2];
  return Math.sqrt(x * x + y * y + z * z) - a.size - b.size > gap.limit;
}
