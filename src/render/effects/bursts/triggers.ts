/** Which events show as which bursts. */
import { radiusOf, velocityOf } from '../../../components/body';
import { Collision } from '../../../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../../../components/effect-events';
import { DYNAMIC, RigidBody } from '../../../components/rigid-body';
import type { Entity, World } from '../../../ecs';
import { eventsOfType } from '../../../ecs/events';
import type { GameEvent } from '../../../ecs/events';
import { clamp } from '../../../math/scalar';
import type { Burst } from './burst';
import { explosion } from './explosion';
import { gateSparkle, impact, muzzleFlash } from './flashes';

const SHOT_IMPACT_METRES = 5;
/** A bump that changes the lighter body's speed by less than this, in m/s, strikes no sparks. */
const MIN_SPARKING_JOLT = 3;
/** The jolt at which sparks fly furthest: twice the lighter body's radius. */
const MAX_SPARKING_JOLT = 30;

export function burstsFor(world: World, events: readonly GameEvent[]): Burst[] {
  return [
    ...eventsOfType(events, Explosion).flatMap((event) => explosion(event, event.radius)),
    ...eventsOfType(events, ShotFired).map(muzzleFlash),
    ...eventsOfType(events, ShotHit).map((hit) => impact(hit, SHOT_IMPACT_METRES, hit.normal)),
    ...eventsOfType(events, GatePassed).map(gateSparkle),
    ...eventsOfType(events, Collision).flatMap((collision) => scrape(world, collision)),
  ];
}

function scrape(world: World, collision: NonNullable<typeof Collision.data>): Burst[] {
  const { type, mass } = world.columns(RigidBody);
  const heft = (body: Entity): number => (type[body] === DYNAMIC ? mass[body] : Number.MAX_VALUE);
  const [lighter, heavier] = [collision.entity, collision.other]
    .flatMap((ref) => world.resolve(ref) ?? [])
    .sort((a, b) => heft(a) - heft(b));
  if (heavier === undefined) return [];

  const jolt = collision.impulse / heft(lighter);
  if (jolt < MIN_SPARKING_JOLT) return [];
  const size = 2 * radiusOf(world, lighter) * Math.sqrt(clamp(jolt / MAX_SPARKING_JOLT, 0, 1));
  return [impact({ position: collision.point, velocity: velocityOf(world, heavier) }, size)];
}
