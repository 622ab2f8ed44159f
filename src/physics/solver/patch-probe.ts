import { TICK_SECONDS } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Encounter } from '../contacts/encounter';
import { measureSlip } from '../contacts/impact';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import type { Pair } from '../contacts/pair';
import type { Proximity } from '../geometry/solid';
import { Double } from './double';
import { isGround, toGroundState } from './ground';
import { RapierWorld } from './rapier-world';

/** How far the trial step moves the bodies together, in tolerances. */
const DEPTH = 20;
/** Enough for the pressure on a flat face to even out. */
const ITERATIONS = 24;

/** A glancing hit is tried as if it closed at this share of its speed, to keep the step short. */
const LEAST_CLOSING = 0.1;
/** A change of speed below this share is rounding. */
const NOISE = 1e-4;

const state = new State();
const impulse = vec3.create();
const moment = vec3.create();
const spare = vec3.create();

/**
 * Flat faces and edges touch along a patch, not at a point. A trial step in Rapier, with no bounce
 * or friction, finds the line along which the patch pushes, so that a crate that lands flat stays flat.
 */
export class PatchProbe {
  private rapier: RapierWorld | undefined;

  /** Moves the encounter's contact onto that line, if the bodies push each other at all. */
  centerContact(pair: Pair, encounter: Encounter, time: number): void {
    const { a, b, contact } = encounter;
    const isALighter = weightOf(pair.a.mover) < weightOf(pair.b.mover);
    const [light, heavy] = isALighter ? [pair.a.mover, pair.b.mover] : [pair.b.mover, pair.a.mover];
    const before = isALighter ? a : b;
    const speed = Math.max(encounter.closing, LEAST_CLOSING * liveliness(encounter, pair.size));
    if (speed === 0 || !light.isDynamic) return;

    const rapier = (this.rapier ??= createTrialWorld());
    const { frame } = rapier;
    vec3.copy(frame.origin, contact.point);
    (isALighter ? b : a).velocityAt(frame.velocity, contact.point);
    frame.massUnit = light.mass;
    frame.fitLength(pair.size);
    frame.timeScale = (TICK_SECONDS * speed) / (DEPTH * pair.tolerance);

    const doubles = [light, heavy].map((mover) => addDouble(rapier, mover, pair.size, time));
    rapier.step(TICK_SECONDS / frame.timeScale);
    doubles[0].getState(state);
    for (const double of doubles) double.remove();

    vec3.subtract(impulse, state.velocity, before.velocity);
    if (!(vec3.length(impulse) > NOISE * speed)) return;
    vec3.normalize(contact.normal, isALighter ? vec3.negate(spare, impulse) : impulse);
    moveOntoLineOfPush(contact, light, before);
  }

  dispose(): void {
    this.rapier?.free();
  }
}

function createTrialWorld(): RapierWorld {
  const rapier = new RapierWorld();
  rapier.world.numInternalPgsIterations = ITERATIONS;
  return rapier;
}

function addDouble(rapier: RapierWorld, mover: Mover, spread: number, time: number): Double {
  const double = new Double(rapier, mover, isGround(mover, spread));
  for (const collider of double.colliders) {
    collider.setFriction(0);
    collider.setRestitution(0);
  }
  mover.stateAt(state, time);
  double.setState(double.isGround ? toGroundState(state, mover, rapier.frame.origin) : state);
  return double;
}

/** The line is the one about which `impulse` gives the spin that the body gained. */
function moveOntoLineOfPush({ point, normal }: Proximity, mover: Mover, before: State): void {
  mover.rotor.timesInertia(moment, vec3.subtract(moment, state.spin, before.spin), before.rotation);
  const along = vec3.dot(vec3.subtract(spare, point, before.center), normal);
  const factor = (mover.scale * mover.scale) / vec3.squaredLength(impulse);
  vec3.scaleAndAdd(point, before.center, vec3.cross(spare, impulse, moment), factor);
  vec3.scaleAndAdd(point, point, normal, along);
}

/** About the greatest speed of any point near the contact, in any direction. */
function liveliness(encounter: Encounter, size: number): number {
  const spin = vec3.length(encounter.a.spin) + vec3.length(encounter.b.spin);
  return vec3.length(measureSlip(encounter)) + spin * size;
}

function weightOf(mover: Mover): number {
  return mover.isDynamic ? mover.mass : Infinity;
}
