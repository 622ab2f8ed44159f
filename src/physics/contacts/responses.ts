/** What a touch does, by the kind of pair. */
import { Collision, EXPLODE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Cluster } from '../solver/cluster';
import type { PatchProbe } from '../solver/patch-probe';
import { Encounter } from './encounter';
import { bounce, bounceSimply, measureSlip } from './impact';
import type { Pair } from './pair';

/** A contact that is struck more often than this in one tick is rattling, and is left to Rapier. */
export const MAX_RATTLES = 8;

/** The share of their overlap that `simple` bodies that lean on each other lose in a tick. */
const RISE = 0.5;

const measured = new Encounter();

/** Both bodies must have reached `time`, at which `encounter` has measured them. */
export function respond(
  world: World,
  probe: PatchProbe,
  pair: Pair,
  encounter: Encounter,
  time: number,
): void {
  const { kind, isTouching: wasTouching } = pair;
  let impulse = 0;
  if (kind === 'simple') {
    const leastSpeed = wasTouching ? (-encounter.distance * RISE) / TICK_SECONDS : 0;
    impulse = bounceSimply(pair, encounter, Math.min(leastSpeed, bumpSpeedOf(pair)));
  } else if (kind !== 'sensor') {
    if (!encounter.isPointlike) probe.centerContact(pair, encounter, time);
    impulse = bounce(pair, encounter);
  }

  if (kind === 'physical' && willLast(pair, encounter)) pair.isHeld = true;
  if (!wasTouching) begin(world, pair, encounter, impulse);
  if (kind !== 'explode') return;
  for (const { entity, response } of [pair.a, pair.b]) {
    if (response === EXPLODE) world.destroy(entity);
  }
}

/** Bodies in contact that close faster than this have been struck. Slower ones are settling. */
export function bumpSpeedOf(pair: Pair): number {
  return pair.partingGap / TICK_SECONDS;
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

function willLast(pair: Pair, encounter: Encounter): boolean {
  const parting = -vec3.dot(measureSlip(encounter), encounter.contact.normal);
  const isPressedTogether = parting < encounter.pressing;
  const isSunkIn = encounter.distance < -pair.partingGap;
  const isSettling = encounter.closing < bumpSpeedOf(pair) || pair.touches >= MAX_RATTLES;
  return isPressedTogether || isSunkIn || (pair.isTouching && isSettling);
}

function begin(world: World, pair: Pair, { contact }: Encounter, impulse: number): void {
  pair.isTouching = true;
  world.emit(Collision, {
    entity: pair.a.ref,
    other: pair.b.ref,
    point: vec3.clone(contact.point),
    normal: vec3.clone(contact.normal),
    impulse,
  });
}
