/** Which events show as which bursts. */
import { knockOf, radiusOf, velocityOf } from '../../../components/body';
import { Collision } from '../../../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../../../components/effect-events';
import type { World } from '../../../ecs';
import { eventsOfType } from '../../../ecs/events';
import type { GameEvent } from '../../../ecs/events';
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
  const knock = knockOf(world, collision);
  if (!knock || knock.speed < MIN_SPARKING_JOLT) return [];
  const { entity, other, point } = collision;
  const heavier = world.resolve(world.refer(knock.body) === entity ? other : entity);
  if (heavier === undefined) return [];

  const violence = Math.min(knock.speed / MAX_SPARKING_JOLT, 1);
  const size = 2 * radiusOf(world, knock.body) * Math.sqrt(violence);
  return [impact({ position: point, velocity: velocityOf(world, heavier) }, size)];
}
