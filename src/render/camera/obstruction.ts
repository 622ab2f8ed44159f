/** Keeps the camera out of walls and the ground. */
import { rootOf } from '../../components/attached';
import { radiusOf } from '../../components/body';
import { Planet } from '../../components/planet';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { craftOf } from '../../physics/joints/craft';
import { nearestBody, sweep, type QueryOptions } from '../../physics/queries';

/** The gap to leave to a wall, as a share of the camera's distance. */
const MARGIN_SHARE = 0.06;
/** For the camera to go all the way out again, once the wall is out of the way. */
const RETURN_SECONDS = 0.6;
/** A sweep this short sees every body where it is at one moment. */
const INSTANT = 1e-9;

/**
 * The bodies that can be seen and are no part of the subject. Loose ones count only above a radius,
 * or every passing rock would jolt the view.
 */
export function sceneryFor(
  world: World,
  subject: Entity | undefined,
  radius: number,
): QueryOptions {
  const root = subject === undefined ? undefined : rootOf(world, subject);
  return {
    ignore: root,
    filter(body) {
      const isDrawn = world.has(body, Renderable) && world.get(body, Renderable).visible;
      if (!isDrawn && !world.has(body, Planet)) return false;
      if (world.get(body, RigidBody).type !== 'dynamic') return true;
      if (radiusOf(world, body) <= radius) return false;
      return root === undefined || !craftOf(world, root).includes(body);
    },
  };
}

/** A spring arm: it shortens at once to stay clear of a wall, and grows back gently. */
export class Boom {
  /** How much of its length is out. */
  private share = 1;
  private time = 0;

  /** For when the player moves the camera, who should not have to wait for it. */
  reset(): void {
    this.share = 1;
  }

  /** Moves `eye` in towards `pivot`, until nothing is between them. */
  place(
    world: World,
    eye: vec3,
    { pivot, subject, blend }: { pivot: ReadonlyVec3; subject?: Entity; blend: number },
  ): void {
    const arm = vec3.subtract(vec3.create(), eye, pivot);
    const length = vec3.length(arm);
    const margin = MARGIN_SHARE * length;
    const velocity = vec3.scale(vec3.create(), arm, (1 + MARGIN_SHARE) / INSTANT);
    const start = (blend - 1) * TICK_SECONDS;
    const path = { position: pivot, velocity, seconds: INSTANT, start };
    const found = sweep(world, path, sceneryFor(world, subject, length / 2));
    // From inside a body there is no clear place to go to.
    const hit = found && found.distance > 0 ? found : undefined;

    const time = world.time + start;
    const regained = Math.abs(time - this.time) / RETURN_SECONDS;
    const clear = hit ? Math.max(hit.distance - margin, hit.distance / 2) / length : 1;
    this.share = Math.min(clear, this.share + regained);
    this.time = time;
    if (this.share < 1) vec3.scaleAndAdd(eye, pivot, arm, this.share);
  }
}

/**
 * For a view of a whole level, which may look in from behind a wall: moves `eye` out of any solid
 * that it is in.
 */
export function liftOutOfSolids(world: World, eye: vec3, focus: ReadonlyVec3): void {
  const inside = nearestBody(world, eye, { ...sceneryFor(world, undefined, 0), maxDistance: 0 });
  if (!inside) return;
  const margin = MARGIN_SHARE * vec3.distance(eye, focus);
  vec3.scaleAndAdd(eye, inside.point, inside.normal, margin);
}
