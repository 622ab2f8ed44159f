/**
 * A joint under load pulls its bodies back into line, as a taut string does. A step takes that
 * _geometric stiffness_ from its start, so a light link under a heavy load would flutter, ever more.
 * Shorter steps follow that as far as they can be afforded, and the rest is damped.
 */
import { createPose, transformPoint } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { Link, SolverBody } from '../contact-graph';

/** A step can follow an oscillation whose frequency, times the step's length, is up to this. */
export const MAX_PHASE = 0.7;

const ORIGIN = createPose();
const pose = createPose();
const arm = vec3.create();
const meanArm = vec3.create();

/** A stiffness, and the mass or moment of inertia that it acts on. */
export const mode = { stiffness: NaN, inertia: NaN };

/** Sets `mode` for a body that rocks between its joints. */
export function findRocking(body: SolverBody): void {
  let load = 0;
  let mass = body.mass;
  mode.stiffness = 0;
  vec3.zero(meanArm);
  for (const link of body.links) {
    if (!link.isActive) continue;
    mode.stiffness += link.load * vec3.length(armOf(link, body));
    load += link.load;
    // It rocks about the mean of its pivots. The end of a rope is none, as it can swing aside.
    if (!link.isTether) vec3.scaleAndAdd(meanArm, meanArm, arm, link.load);
    mass = Math.min(mass, link.other(body).weight);
  }
  const swing = load > 0 ? (mass * vec3.squaredLength(meanArm)) / (load * load) : 0;
  mode.inertia = leastMomentOf(body) + swing;
}

/** Sets `mode` for the ends of a rope or spring, as they swing across it. */
export function findSwaying(link: Link): void {
  // The frequency of a spring with no length is that of its own stiffness.
  mode.stiffness = link.travel > link.tolerance ? link.load / link.travel : 0;
  mode.inertia = leastMassOf(link);
}

/** The least mass that a force between a link's anchors can meet. */
export function leastMassOf(link: Link): number {
  let mobility = 0;
  for (const { solverBody } of [link.a, link.b]) {
    if (!solverBody.isDynamic) continue;
    const turning = vec3.squaredLength(armOf(link, solverBody)) / leastMomentOf(solverBody);
    mobility += 1 / solverBody.mass + turning;
  }
  return 1 / mobility;
}

/** The inertia that `mode` lacks, for a step of this length to follow it. */
export function missingInertia(seconds: number): number {
  return (mode.stiffness * seconds * seconds) / (MAX_PHASE * MAX_PHASE) - mode.inertia;
}

export function leastMomentOf({ inertia, mass, scale }: SolverBody): number {
  const [x, y, z] = inertia.layout.unitInertia;
  return Math.min(x, y, z) * mass * scale * scale;
}

/** From a body's centre of mass to its anchor, in its own axes. Good until the next call. */
export function armOf(link: Link, body: SolverBody): vec3 {
  const isA = link.a.solverBody === body;
  const { position } = isA ? link.frameA : link.frameB;
  transformPoint(arm, position, (isA ? link.a : link.b).poseIn(ORIGIN, pose));
  return vec3.scaleAndAdd(arm, arm, body.inertia.center, -body.scale);
}
