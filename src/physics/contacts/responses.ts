/** What a touch does, by the kind of pair. */
import { Collision, EXPLODE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Corner } from './corners';
import { Encounter } from './encounter';
import { bounce, bounceSimply } from './impact';
import { slipAt } from './impulse';
import type { Pair } from './pair';
import type { Part } from './part';
import { centerOnPatch } from './patch';

/** How often two like bodies that do not part may strike each other in a tick, before Rapier takes over. */
const RATTLES = 12;
const MAX_MASS_RATIO = 50;

/** Friction often brings on a few slight touches after a bounce. More mean that the contact lasts. */
const MAX_NUDGES = 3;

/** The share of their overlap that `simple` bodies that lean on each other lose in a tick. */
const RISE = 0.5;

const beside = new Encounter();

/** Both bodies must have reached the time at which `encounter` has measured them. */
export function respond(world: World, pair: Pair, encounter: Encounter): void {
  const { kind, isTouching: wasTouching } = pair;
  let impulse = 0;
  if (kind === 'simple') {
    const leastSpeed = wasTouching ? (-encounter.distance * RISE) / TICK_SECONDS : 0;
    impulse = bounceSimply(encounter, Math.min(leastSpeed, pair.partingGap / TICK_SECONDS));
  } else if (kind !== 'sensor') {
    const corners = centerOnPatch(encounter);
    impulse = bounce(encounter, (pair.a.restitution + pair.b.restitution) / 2);
    impulse -= beginJoinedContacts(world, encounter, corners, impulse);
  }

  if (wasTouching) pair.rattles++;
  if (encounter.closing < bumpSpeedOf(pair)) pair.nudges++;
  if (kind === 'physical' && willLast(pair, encounter)) pair.isHeld = true;
  if (!wasTouching) beginContact(world, pair, encounter, impulse);
  if (kind !== 'explode') return;
  for (const { entity, response } of [pair.a, pair.b]) {
    if (response === EXPLODE) world.destroy(entity);
  }
}

/** Reports the other bodies on the same joints that took part in a blow, and gives their part of it. */
function beginJoinedContacts(
  world: World,
  { pair, time }: Encounter,
  corners: readonly Corner[],
  impulse: number,
): number {
  let sum = 0;
  for (const { pair: other } of corners) {
    if (other === pair || other.isTouching) continue;
    const own = corners.filter((corner) => corner.pair === other);
    const part = own.reduce((total, { share }) => total + share * impulse, 0);
    beginContact(world, other, beside.measure(other, time), part);
    sum += part;
  }
  return sum;
}

/** True if a lasting contact is closing fast enough to bounce. */
export function isStruck(pair: Pair, { closing }: Encounter): boolean {
  return closing > bumpSpeedOf(pair) && !hasRattledEnough(pair);
}

/** A light body between a heavy one and the ground is struck over and over before the heavy one stops. */
function hasRattledEnough(pair: Pair): boolean {
  if (pair.rattles < RATTLES) return false;
  const ratio = Math.max(loadOn(pair.a), loadOn(pair.b));
  return pair.rattles >= RATTLES * Math.min(ratio, MAX_MASS_RATIO);
}

/** The mass of the heaviest dynamic body that a body touches, over its own; at least 1. */
function loadOn(part: Part): number {
  const { isDynamic, mass } = part.mover;
  if (!isDynamic) return 1;

  let load = 1;
  for (const pair of part.pairs) {
    const { mover } = pair.other(part);
    if (pair.isTouching && mover.isDynamic) load = Math.max(load, mover.mass / mass);
  }
  return load;
}

/** Bodies in contact that close faster than this have been struck. Slower ones are settling. */
function bumpSpeedOf(pair: Pair): number {
  return pair.partingGap / (8 * TICK_SECONDS);
}

function willLast(pair: Pair, encounter: Encounter): boolean {
  const parting = -vec3.dot(slipAt(encounter, encounter.contact.point), encounter.contact.normal);
  const isPressedTogether = encounter.pressing > Math.max(parting, 0);
  const isSunkIn = encounter.distance < -pair.partingGap;
  const hasSettled = pair.nudges > MAX_NUDGES || hasRattledEnough(pair);
  return isPressedTogether || isSunkIn || hasSettled;
}

export function beginContact(
  world: World,
  pair: Pair,
  encounter: Encounter,
  impulse: number,
): void {
  const { contact, time } = encounter;
  // Events are read at the end of the tick, by when fast bodies are far from where they met.
  const { velocity } = pair.a.mover.weight > pair.b.mover.weight ? encounter.a : encounter.b;
  pair.isTouching = true;
  world.emit(Collision, {
    entity: pair.a.ref,
    other: pair.b.ref,
    point: vec3.scaleAndAdd(vec3.create(), contact.point, velocity, TICK_SECONDS - time),
    normal: vec3.clone(contact.normal),
    impulse,
  });
}
