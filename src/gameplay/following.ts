/** Who follows whom. Ships that all followed each other would fly off together, so one must lead. */
import { positionOf, radiusOf } from '../components/body';
import { Order, type OrderRow } from '../components/order';
import type { Entity, EntityOrRef, SelfOf, World } from '../ecs';
import type { Controller } from '../ecs/controller';
import { vec3, type ReadonlyVec3 } from '../math/vector';

/** The place that a pilot makes for, by another entity. */
export interface Following {
  /** It may be gone. */
  readonly leader: EntityOrRef;
  /** From the leader, in world axes. */
  readonly offset: ReadonlyVec3;
  /** True if it only keeps the leader company, and has nothing to reach. */
  readonly isGuard: boolean;
}

type Follows<C extends Controller> = (world: World, self: SelfOf<C>) => Following | undefined;

/** Lets a pilot state whom it follows when it has no order, for `mustLead` to see. */
export function withLeader<C extends Controller>(controller: C, following: Follows<C>): C {
  return Object.assign(controller, { following });
}

function statesLeader(
  controller: Controller,
): controller is Controller & { following: Follows<Controller> } {
  return 'following' in controller;
}

/** True for one ship in each ring of followers, a guard if there is one. It should stop for the rest. */
export function mustLead(world: World, ship: Entity): boolean {
  const ring = chainTo(world, ship, ship);
  if (!ring) return false;

  const guards = ring.filter(({ isGuard }) => isGuard);
  const candidates = guards.length > 0 ? guards : ring;
  return ship === Math.min(...candidates.map(({ follower }) => follower));
}

/** Where a ship's place is from a leader that it follows, perhaps by way of others; else `undefined`. */
export function placeBehind(
  world: World,
  ship: EntityOrRef,
  leader: EntityOrRef,
): vec3 | undefined {
  return chainTo(world, world.idOf(ship), world.idOf(leader))?.reduce(
    (sum, { offset }) => vec3.add(sum, sum, offset),
    vec3.create(),
  );
}

type Link = Following & { readonly follower: Entity };

function chainTo(world: World, first: Entity, last: Entity): Link[] | undefined {
  const chain: Link[] = [];
  const seen = new Set<Entity>();
  for (let follower = first; !seen.has(follower);) {
    seen.add(follower);
    const following = followingOf(world, follower);
    const leader = following && world.resolve(following.leader);
    if (!following || leader === undefined) return undefined;

    chain.push({ ...following, follower });
    if (leader === last) return chain;
    follower = leader;
  }
  return undefined;
}

function followingOf(world: World, ship: Entity): Following | undefined {
  const pilots = world.controllers.on(ship).filter(({ enabled }) => enabled);
  if (pilots.length === 0) return undefined;

  const order = world.has(ship, Order) ? world.get(ship, Order) : undefined;
  if (order && order.task !== 'none') {
    const leader = world.resolve(order.target);
    if (leader === undefined || order.task === 'attack') return undefined;

    const isGuard = order.task === 'guard' || order.task === 'hold';
    return {
      leader,
      offset: isGuard ? guardOffset(world, ship, leader, order) : order.position,
      isGuard,
    };
  }

  for (const { controller, self } of pilots) {
    if (statesLeader(controller)) return controller.following(world, self);
  }
  return undefined;
}

/** In radii of a guard: the gap that it leaves to its charge, when given no place. */
const GUARD_GAP = 8;

/** A guard's place, from its charge. With none given, the side that it is already on will do. */
export function guardOffset(
  world: World,
  ship: Entity,
  charge: Entity,
  { position }: OrderRow,
): ReadonlyVec3 {
  if (vec3.length(position) > 0) return position;

  const side = vec3.subtract(vec3.create(), positionOf(world, ship), positionOf(world, charge));
  const gap = radiusOf(world, charge) + GUARD_GAP * radiusOf(world, ship);
  return vec3.scale(side, vec3.normalize(side, side), gap);
}
