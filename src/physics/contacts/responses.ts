/** What a touch does, by the kind of pair. */
import { Collision, EXPLODE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Cluster } from '../solver/cluster';
import { Encounter } from './encounter';
import { bounce, bounceSimply } from './impact';
import { slipAt } from './impulse';
import type { Pair } from './pair';
import { centerOnPatch } from './patch';

/**
 * A light body between a heavy one and the ground is struck over and over before the heavy one
 * stops. This is enough for a hundred times the mass; after it, Rapier takes over.
 */
export const MAX_RATTLES = 400;

/** Friction often brings on a few slight touches after a bounce. More mean that the contact lasts. */
const MAX_NUDGES = 3;

/** The share of their overlap that `simple` bodies that lean on each other lose in a tick. */
const RISE = 0.5;

const measured = new Encounter();

/** Both bodies must have reached the time at which `encounter` has measured them. */
export function respond(world: World, pair: Pair, encounter: Encounter): void {
  const { kind, isTouching: wasTouching } = pair;
  let impulse = 0;
  if (kind === 'simple') {
    const leastSpeed = wasTouching ? (-encounter.distance * RISE) / TICK_SECONDS : 0;
    impulse = bounceSimply(encounter, Math.min(leastSpeed, pair.partingGap / TICK_SECONDS));
  } else if (kind !== 'sensor') {
    if (!encounter.isPointlike) centerOnPatch(encounter);
    impulse = bounce(encounter, (pair.a.restitution + pair.b.restitution) / 2);
  }

  if (encounter.closing < bumpSpeedOf(pair)) pair.nudges++;
  if (kind === 'physical' && willLast(pair, encounter)) pair.isHeld = true;
  if (!wasTouching) begin(world, pair, encounter, impulse);
  if (kind !== 'explode') return;
  for (const { entity, response } of [pair.a, pair.b]) {
    if (response === EXPLODE) world.destroy(entity);
  }
}

/** Bodies in contact that close faster than this have been struck. Slower ones are settling. */
export function bumpSpeedOf(pair: Pair): number {
  return pair.partingGap / (8 * TICK_SECONDS);
}

/** Takes up the contacts that Rapier began and ended in a crowd's last step. */
export function followCrowd(world: World, { rapier, clock }: Cluster): void {
  rapier.events.drainCollisionEvents((collider, other, hasBegun) => {
    const pair = rapier.pairOf(collider, other);
    if (!pair) return;

    pair.touchingShapes = Math.max(0, pair.touchingShapes + (hasBegun ? 1 : -1));
    if (hasBegun && !pair.isTouching) {
      begin(world, pair, measured.measure(pair, clock), rapier.impulseBetween(collider, other));
    }
    if (pair.isInCrowd && pair.touchingShapes === 0) pair.isTouching = false;
  });
}

/**
 * Within a step, Rapier lets a rolling ball's point of contact rise with the ball, and the ball
 * fall after it. That leaves it with a speed into the ground that it does not really have.
 */
export function levelRollingBalls({ members, clock }: Cluster): void {
  for (const part of members.flatMap((member) => member.parts)) {
    if (!part.model.shapes.some((shape) => shape.kind === 'sphere')) continue;
    for (const pair of part.pairs) {
      if (!pair.isHeld) continue;
      const { isPointlike, distance } = measured.measure(pair, clock);
      if (isPointlike && distance <= pair.partingGap / 2) bounce(measured, 0);
    }
  }
}

function willLast(pair: Pair, encounter: Encounter): boolean {
  const parting = -vec3.dot(slipAt(encounter, encounter.contact.point), encounter.contact.normal);
  const isPressedTogether = encounter.pressing > Math.max(parting, 0);
  const isSunkIn = encounter.distance < -pair.partingGap;
  const hasSettled = pair.nudges > MAX_NUDGES || pair.touches >= MAX_RATTLES;
  return isPressedTogether || isSunkIn || hasSettled;
}

function begin(world: World, pair: Pair, encounter: Encounter, impulse: number): void {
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
