/** Where a body will go if it coasts, by the integrator and the wells that the ticks use. */
import { rootOf } from '../components/attached';
import { angularVelocityOf, centerOfMassOf, positionOf, radiusOf } from '../components/body';
import { velocityOf } from '../components/body';
import { Collider } from '../components/collider';
import { fallsFreely } from '../components/orbit';
import { RigidBody } from '../components/rigid-body';
import { TICK_SECONDS, type Entity, type EntityOrRef, type World } from '../ecs';
import { LevelSettings } from '../elements/level';
import { fromRotationVector, unrotate } from '../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../math/vector';
import { primaryAt, pullPerMetre, wellsAfter, type Well } from './gravity';
import { DragLaw } from './integration/integrate';
import { bodiesAlong, closestPoint } from './queries';

/** One moment of a predicted path. */
export interface TrajectoryPoint {
  /** As `world.time` will be. */
  readonly time: number;
  /** Of the centre of mass, from where the primary will then be, in world axes. */
  readonly position: ReadonlyVec3;
}

/** A predicted path, from `predictTrajectory`. */
export interface Trajectory {
  /** The well that it is measured from. With none, positions are in the world. */
  readonly primary?: Entity;
  /** From now until it has gone round once, or meets the ground. */
  readonly points: readonly TrajectoryPoint[];
  /** The next high point and the next low point, if it comes to them. */
  readonly apoapsis?: TrajectoryPoint;
  readonly periapsis?: TrajectoryPoint;
  /** Where its bounding sphere meets a well's body or a `Plane`, and its speed against that. */
  readonly impact?: TrajectoryPoint & { readonly entity: Entity; readonly speed: number };
}

/** A step is as many whole ticks as turn an orbit by this many radians, and at least one. */
const STEP_ANGLE = 1 / 250;
const STEPS_PER_POINT = 4;
/** These bound the work, and end a path that escapes. */
const MAX_STEPS = 6000;
const MAX_WELLS = 16;
const MAX_STEP_SECONDS = 600;
const FLAT_STEP_SECONDS = 0.1;
/** Times the distance at which it starts, or at which it would stop climbing if that is further. */
const ESCAPE_DISTANCES = 10;

/** A point mass that the prediction moves: the body itself, a well or a ground. */
interface Particle {
  readonly entity: Entity;
  readonly position: vec3;
  readonly velocity: vec3;
  /** Where it is half way through the step, and the pull on it there. */
  readonly midpoint: vec3;
  readonly pull: vec3;
  readonly falls: boolean;
  readonly drag: number;
  readonly law: DragLaw;
  readonly well?: Well;
}

/** A body that ends the path, as it stands now. */
interface Ground {
  readonly particle: Particle;
  readonly origin: ReadonlyVec3;
  readonly spin: ReadonlyVec3;
  readonly radius: number;
}

/** The path of a body under gravity and drag, with no thrust. It changes nothing. */
export function predictTrajectory(world: World, body: EntityOrRef): Trajectory {
  const forecast = new Forecast(world, world.idOf(body));
  const { arm, primary } = forecast;
  const points = [forecast.point()];
  const found: { -readonly [Key in keyof Trajectory]?: Trajectory[Key] } = {};
  const furthest = forecast.escapeDistance();
  const before = vec3.create();
  let [angle, climb] = [0, forecast.climb];

  for (let step = 1; step <= MAX_STEPS && angle < 2 * Math.PI; step++) {
    found.impact = forecast.findImpact();
    if (found.impact || vec3.length(arm) > furthest) break;
    vec3.copy(before, arm);
    forecast.step();
    if (step % STEPS_PER_POINT === 0) points.push(forecast.point());
    if (!primary) continue;

    // The angle of one step is so small that its sine will do.
    const product = vec3.length(before) * vec3.length(arm);
    angle += vec3.length(vec3.cross(before, before, arm)) / product || 0;
    const climbBefore = climb;
    climb = forecast.climb;
    if (climbBefore > 0 && climb <= 0) found.apoapsis ??= forecast.point();
    if (climbBefore < 0 && climb >= 0) found.periapsis ??= forecast.point();
  }

  if (forecast.time > points.at(-1)!.time) points.push(forecast.point());
  // One that starts at its high or low point comes back to it just as the path ends.
  if (angle >= 2 * Math.PI) {
    found.apoapsis ??= points[0];
    found.periapsis ??= points[0];
  }
  return { ...found, primary: primary?.entity, points };
}

const offset = vec3.create();
const turn = quat.create();

/** A copy of the body and the wells, which runs ahead of the world. */
class Forecast {
  readonly primary?: Particle;
  /** From the primary to the body. */
  readonly arm = vec3.create();

  private readonly body: Particle;
  private readonly radius: number;
  private readonly particles: Particle[];
  private readonly wells: Particle[];
  private readonly grounds: Ground[];
  private readonly uniform: ReadonlyVec3;
  private ticks = 0;
  /** The longest step that cannot take it into the ground, in seconds. */
  private safeSeconds = Infinity;

  constructor(
    private readonly world: World,
    entity: Entity,
  ) {
    const primary = primaryAt(world, positionOf(world, entity), entity);
    const wells = wellsFor(world, entity, primary);
    this.wells = wells.map((well) => particleOf(world, well.entity, well));
    this.body = particleOf(world, entity);
    if (world.has(entity, Collider)) vec3.copy(this.body.position, centerOfMassOf(world, entity));
    this.radius = radiusOf(world, entity);
    this.uniform = world.setting(LevelSettings).gravity;

    this.primary = this.wells.find((well) => well.entity === primary);
    const floors = floorsFor(world, this.body).filter((floor) =>
      wells.every((well) => well.entity !== floor),
    );
    const others = [...this.wells, ...floors.map((floor) => particleOf(world, floor))];
    this.particles = [this.body, ...others];
    this.grounds = others
      .filter(({ entity }) => isSolid(world, entity))
      .map((particle) => ({
        particle,
        origin: vec3.clone(particle.position),
        spin: angularVelocityOf(world, particle.entity),
        radius: radiusOf(world, particle.entity),
      }));
    this.updateArm();
  }

  get time(): number {
    return (this.world.tick + this.ticks) * TICK_SECONDS;
  }

  /** Above 0 while it gains height. */
  get climb(): number {
    if (!this.primary) return 0;
    return vec3.dot(vec3.subtract(offset, this.body.velocity, this.primary.velocity), this.arm);
  }

  point(): TrajectoryPoint {
    return { time: this.time, position: vec3.clone(this.arm) };
  }

  escapeDistance(): number {
    if (!this.primary) return Infinity;
    const { strength } = this.primary.well!;
    const distance = vec3.length(this.arm);
    const squaredSpeed = vec3.squaredDistance(this.body.velocity, this.primary.velocity);
    const energy = squaredSpeed / 2 - strength / distance;
    return ESCAPE_DISTANCES * (energy < 0 ? -strength / energy : distance);
  }

  /** As in a tick: the pull half way through the step acts for all of it. */
  step(): void {
    const ticks = Math.max(1, Math.floor(this.stepSeconds() / TICK_SECONDS));
    const seconds = ticks * TICK_SECONDS;
    for (const { midpoint, position, velocity } of this.particles)
      vec3.scaleAndAdd(midpoint, position, velocity, seconds / 2);
    for (const particle of this.particles) if (particle.falls) this.weigh(particle);

    for (const { position, velocity, pull, law, drag } of this.particles) {
      const { decay, coast, push } = law.over(seconds, drag);
      for (let axis = 0; axis < 3; axis++) {
        position[axis] += velocity[axis] * coast + pull[axis] * push;
        velocity[axis] = velocity[axis] * decay + pull[axis] * coast;
      }
    }
    this.ticks += ticks;
    this.updateArm();
  }

  findImpact(): Trajectory['impact'] {
    const { body } = this;
    this.safeSeconds = Infinity;
    for (const ground of this.grounds) {
      const { entity, velocity } = ground.particle;
      const speed = vec3.distance(body.velocity, velocity);
      const clearance = this.clearanceOf(ground, speed);
      if (clearance <= 0) return { ...this.point(), entity, speed };
      this.safeSeconds = Math.min(this.safeSeconds, clearance / (2 * speed));
    }
    return undefined;
  }

  private clearanceOf({ particle, origin, spin, radius }: Ground, speed: number): number {
    vec3.subtract(offset, this.body.position, particle.position);
    const least = vec3.length(offset) - radius - this.radius;
    if (least > speed * TICK_SECONDS) return least;

    // The body's place is taken back to the ground as that stands now.
    const turned = vec3.scale(vec3.create(), spin, this.ticks * TICK_SECONDS);
    unrotate(offset, offset, fromRotationVector(turn, turned));
    const place = vec3.add(turned, offset, origin);
    return closestPoint(this.world, particle.entity, place).distance - this.radius;
  }

  private stepSeconds(): number {
    const { body } = this;
    let seconds = Math.min(this.safeSeconds, this.primary ? MAX_STEP_SECONDS : FLAT_STEP_SECONDS);
    for (const { well, position, velocity } of this.wells) {
      const distance = vec3.distance(body.position, position);
      const speed = vec3.distance(body.velocity, velocity);
      const range = Math.sqrt(well!.rangeSquared);
      // The pull begins all at once at the edge of its range, so that is crossed in one tick.
      if (range < Infinity) seconds = Math.min(seconds, Math.abs(distance - range) / (2 * speed));
      if (distance > range) continue;
      const circular = Math.sqrt(Math.abs(well!.strength) / distance);
      seconds = Math.min(seconds, (STEP_ANGLE * distance) / Math.max(speed, circular));
    }
    return seconds || 0;
  }

  private weigh(particle: Particle): void {
    const pull = vec3.copy(particle.pull, this.uniform);
    for (const other of this.wells) {
      if (other === particle) continue;
      vec3.subtract(offset, other.midpoint, particle.midpoint);
      vec3.scaleAndAdd(pull, pull, offset, pullPerMetre(other.well!, vec3.squaredLength(offset)));
    }
  }

  private updateArm(): void {
    if (this.primary) vec3.subtract(this.arm, this.body.position, this.primary.position);
    else vec3.copy(this.arm, this.body.position);
  }
}

/** The primary, and the other wells that pull hardest on the body now. */
function wellsFor(world: World, body: Entity, primary: Entity | undefined): Well[] {
  const place = positionOf(world, body);
  const rankOf = ({ entity, position, strength }: Well): number =>
    entity === primary ? Infinity : Math.abs(strength) / vec3.squaredDistance(position, place);
  return wellsAfter(world, 0)
    .filter((well) => rootOf(world, well.entity) !== body)
    .sort((a, b) => rankOf(b) - rankOf(a) || 0)
    .slice(0, MAX_WELLS);
}

function particleOf(world: World, entity: Entity, well?: Well): Particle {
  // A nested well keeps up with what it is nested in.
  const root = rootOf(world, entity);
  const body = world.has(root, RigidBody) ? world.get(root, RigidBody) : undefined;
  return {
    entity,
    position: positionOf(world, entity),
    velocity: velocityOf(world, root),
    midpoint: vec3.create(),
    pull: vec3.create(),
    falls: fallsFreely(world, root),
    drag: body?.type === 'dynamic' ? body.drag : 0,
    law: new DragLaw(),
    well,
  };
}

/** The bodies with a `Plane`, whose bounding spheres hold every point. */
function floorsFor(world: World, { position, velocity }: Particle): Entity[] {
  const near = bodiesAlong(world, { position, velocity, seconds: 0 });
  return near.filter((body) => radiusOf(world, body) === Infinity);
}

function isSolid(world: World, entity: Entity): boolean {
  return world.has(entity, Collider) && world.get(entity, Collider).response !== 'sensor';
}
