/** What a touch does, by the kind of pair. */
import { Collision, EXPLODE } from '../../components/collider';
import { TICK_SECONDS, type World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Fixture, Pair } from '../contact-graph';
import { Measurement } from '../narrow-phase/measurement';
import { bounce, bounceSimply, slipAt } from './impulse';
import { centerOnManifold, type ManifoldPoint } from './manifold';

/** How often a pair may touch in a tick, before the solver takes over. */
const MAX_TOUCHES = { physical: 64, simple: 1000 };
/** And how often with no parting in between, unless it is elastic. */
const RATTLES = { free: 12, squeezed: 2 };
/** From this restitution on, a light body that rattles can throw a heavy one back. */
const ELASTIC = 0.9;
/** A body is squeezed between two that have this many times its mass. */
const HEAVY = 12;

/** Friction often brings a few slight touches after a bounce. More mean that the contact lasts. */
const MAX_NUDGES = 3;

/** The share of their overlap that `simple` bodies that lean on each other lose in a tick. */
const RISE = 0.5;

const beside = new Measurement();

/** Both bodies must have reached the time of the measurement. */
export function respond(world: World, measured: Measurement): void {
  const { pair } = measured;
  const { kind, isTouching: wasTouching } = pair;
  let impulse = 0;
  if (kind === 'simple') {
    const leastSpeed = wasTouching ? (-measured.distance * RISE) / TICK_SECONDS : 0;
    impulse = bounceSimply(measured, Math.min(leastSpeed, pair.partingGap / TICK_SECONDS));
  } else if (kind !== 'sensor') {
    const manifold = centerOnManifold(measured);
    impulse = bounce(measured, pair.restitution);
    impulse -= beginJoinedContacts(world, measured, manifold, impulse);
  }

  if (wasTouching) pair.rattles++;
  if (measured.closing < bumpSpeedOf(pair)) pair.nudges++;
  const isLasting =
    kind === 'physical' ? willLast(measured) : kind === 'simple' && hasRattledEnough(pair);
  if (!wasTouching) beginContact(world, measured, impulse);
  if (isLasting) pair.persist();
  if (kind !== 'explode') return;
  for (const { entity, response } of [pair.a, pair.b]) {
    if (response === EXPLODE) world.destroy(entity);
  }
}

/** Reports the other bodies on the same joints that shared in a blow, and gives their share. */
function beginJoinedContacts(
  world: World,
  { pair, time }: Measurement,
  manifold: readonly ManifoldPoint[],
  impulse: number,
): number {
  let sum = 0;
  for (const { pair: other } of manifold) {
    if (other === pair || other.isTouching) continue;
    const own = manifold.filter((each) => each.pair === other);
    const ownImpulse = own.reduce((total, { share }) => total + share * impulse, 0);
    beginContact(world, beside.measure(other, time), ownImpulse);
    sum += ownImpulse;
  }
  return sum;
}

/** True if a lasting contact is closing fast enough to bounce. */
export function isStruck({ pair, closing }: Measurement): boolean {
  return closing > bumpSpeedOf(pair) && !hasRattledEnough(pair);
}

/** Bouncing on would only lose the same energy in ever smaller blows, which the solver does at once. */
function hasRattledEnough(pair: Pair): boolean {
  if (pair.kind === 'simple') return pair.touches >= MAX_TOUCHES.simple;
  if (pair.touches >= MAX_TOUCHES.physical) return true;
  if (pair.island?.hasRungEnough && pair.isTouching) return true;
  if (pair.rattles < RATTLES.squeezed || pair.restitution >= ELASTIC) return false;
  return pair.rattles >= RATTLES.free || isSqueezed(pair.a) || isSqueezed(pair.b);
}

function isSqueezed(fixture: Fixture): boolean {
  const least = HEAVY * fixture.solverBody.weight;
  let count = 0;
  for (const pair of fixture.pairs) {
    if (pair.isTouching && pair.isSolid && pair.other(fixture).solverBody.weight > least) count++;
  }
  return count > 1;
}

/** Bodies in contact that close faster than this have been struck. Slower ones are settling. */
function bumpSpeedOf(pair: Pair): number {
  return pair.partingGap / (8 * TICK_SECONDS);
}

function willLast(measured: Measurement): boolean {
  const { pair, contact } = measured;
  const parting = -vec3.dot(slipAt(measured, contact.point), contact.normal);
  const isPressedTogether = measured.pressing > Math.max(parting, 0);
  const isSunkIn = measured.distance < -pair.partingGap;
  const hasSettled = pair.nudges > MAX_NUDGES || hasRattledEnough(pair);
  return isPressedTogether || isSunkIn || hasSettled;
}

export function beginContact(world: World, measured: Measurement, impulse: number): void {
  const { pair, a, b, contact, time } = measured;
  // Events are read at the end of the tick, by when fast bodies are far from where they met.
  const { velocity } = pair.a.solverBody.weight > pair.b.solverBody.weight ? a : b;
  pair.touch();
  world.emit(Collision, {
    entity: pair.a.ref,
    other: pair.b.ref,
    point: vec3.scaleAndAdd(vec3.create(), contact.point, velocity, TICK_SECONDS - time),
    normal: vec3.clone(contact.normal),
    impulse,
  });
}
