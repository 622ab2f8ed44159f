/** For `check --fly` and the editor's paths: finds piloted ships that crash, and those that may be about to. */
import { rootOf } from '../components/attached';
import { positionOf, radiusOf, velocityOf } from '../components/body';
import { Collider, Collision } from '../components/collider';
import { Order } from '../components/order';
import { RigidBody } from '../components/rigid-body';
import { TargetReached } from '../components/target';
import { TargetController } from '../controllers/target';
import { TICK_SECONDS, type Entity, type EntityRef, type World } from '../ecs';
import { takesInput } from '../ecs/controller';
import { Destroyed, eventsOfType, type GameEvent } from '../ecs/events';
import { AttackController } from '../gameplay/combat/attack-controller';
import { Fighter } from '../gameplay/combat/fighter';
import { Health } from '../gameplay/combat/health';
import { Missile } from '../gameplay/combat/missile';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { gravityAt } from '../physics/gravity';
import { closestPoint, sweep } from '../physics/queries';
import { displacement, goalOn, obstaclesFor } from '../steering';

/** In m/s. The change of speed that makes a hit hard for a ship without `Health`, as it does by default with it. */
const SAFE_SPEED = 10;
/** In m/s. A ship that closes on a solid no faster than this is holding its place by it. */
const CREEP_SPEED = 0.5;
/** Of gravity. A ship that accelerates less than this is borne by its engines, or by the ground. */
const STEADY_SHARE = 0.01;
/** A patrol never comes to rest, but has shown what it does once it has reached this many more targets. */
const MORE_TARGETS = 2;

export interface Crash {
  readonly ship: EntityRef;
  readonly other: EntityRef;
  readonly time: number;
  /** At which the two closed, in m/s. */
  readonly speed: number;
  readonly isFatal: boolean;
}

/** What was known of a piloted ship before the last tick, which may have destroyed it. */
interface Ship {
  readonly velocity: ReadonlyVec3;
  readonly mass: number;
  readonly safeSpeed: number;
  /** What it means to hit. */
  readonly quarry: EntityRef | undefined;
}

export class CrashWatch {
  /** The first of each ship, since the rest follow from it. */
  readonly crashes = new Map<EntityRef, Crash>();
  private ships = new Map<EntityRef, Ship>();
  private missiles = new Set<EntityRef>();
  /** The ships that may yet crash, and how many targets each has reached since it came in doubt. */
  private inDoubt: Map<EntityRef, number> | undefined;

  constructor(private readonly world: World) {}

  get watched(): Iterable<EntityRef> {
    return this.ships.keys();
  }

  beforeTick(): void {
    const { world } = this;
    const piloted = world.controllers.entities.filter((entity) => isPiloted(world, entity));
    this.ships = new Map(piloted.map((entity) => [world.refer(entity), readShip(world, entity)]));
    this.missiles = new Set(Array.from(world.query(Missile), (entity) => world.refer(entity)));
  }

  afterTick(events: readonly GameEvent[]): void {
    const destroyed = new Set(eventsOfType(events, Destroyed).map(({ entity }) => entity));
    for (const { entity, other, normal, impulse, time } of eventsOfType(events, Collision)) {
      const [a, b] = [this.wholeOf(entity), this.wholeOf(other)];
      if (!(this.ships.has(a) || this.ships.has(b))) continue;
      if (
        this.isSensor(entity) ||
        this.isSensor(other) ||
        this.isAttack(a, b) ||
        this.isAttack(b, a)
      )
        continue;

      const speed = Math.abs(
        this.speedBefore(a, normal, -impulse) - this.speedBefore(b, normal, impulse),
      );
      for (const [ref, struck] of [
        [a, b],
        [b, a],
      ]) {
        const ship = this.ships.get(ref);
        if (!ship || this.crashes.has(ref)) continue;

        const isFatal = destroyed.has(ref);
        if (isFatal || impulse / ship.mass > ship.safeSpeed)
          this.crashes.set(ref, { ship: ref, other: struck, time, speed, isFatal });
      }
    }

    for (const { entity } of eventsOfType(events, TargetReached)) {
      const count = this.inDoubt?.get(entity);
      if (count !== undefined) this.inDoubt!.set(entity, count + 1);
    }
  }

  /** True once every ship has been seen to be safe for some seconds, since the first call. */
  isAllClear(seconds: number): boolean {
    this.inDoubt ??= new Map([...this.ships.keys()].map((ref) => [ref, 0]));
    for (const [ref, targets] of this.inDoubt) {
      if (targets >= MORE_TARGETS || this.crashes.has(ref) || !this.mayCrash(ref, seconds))
        this.inDoubt.delete(ref);
    }
    return this.inDoubt.size === 0;
  }

  /** A ship is not safe while it heads for a solid, or falls or brakes under gravity. */
  private mayCrash(ref: EntityRef, seconds: number): boolean {
    const { world } = this;
    const [entity, before] = [world.resolve(ref), this.ships.get(ref)];
    if (entity === undefined || !before || !world.has(entity, Collider)) return false;

    const [position, velocity] = [positionOf(world, entity), velocityOf(world, entity)];
    const gravity = vec3.length(gravityAt(world, position, entity));
    const acceleration = vec3.distance(velocity, before.velocity) / TICK_SECONDS;
    if (gravity > 0 && acceleration > STEADY_SHARE * gravity) return true;

    const path = { position, velocity, seconds, radius: radiusOf(world, entity) };
    const hit = sweep(world, path, obstaclesFor({ world, entity }));
    if (!hit) return false;
    return (
      vec3.dot(displacement(velocity, velocityOf(world, hit.entity)), hit.normal) > CREEP_SPEED
    );
  }

  /** A part that is nested in a ship counts as that ship. */
  private wholeOf(part: EntityRef): EntityRef {
    const { world } = this;
    if (this.ships.has(part) || world.resolve(part) === undefined) return part;
    return world.refer(rootOf(world, part));
  }

  private isSensor(body: EntityRef): boolean {
    const { world } = this;
    return world.has(body, Collider) && world.get(body, Collider).response === 'sensor';
  }

  private isAttack(attacker: EntityRef, victim: EntityRef): boolean {
    return this.missiles.has(attacker) || this.ships.get(attacker)?.quarry === victim;
  }

  /** A body's speed along a normal, before it took an impulse along it. */
  private speedBefore(body: EntityRef, normal: ReadonlyVec3, impulse: number): number {
    const { world } = this;
    const ship = this.ships.get(body);
    if (ship || !world.has(body, RigidBody)) return vec3.dot(ship?.velocity ?? ZERO, normal);

    const { type, mass, velocity } = world.get(body, RigidBody);
    return vec3.dot(velocity, normal) - (type === 'dynamic' ? impulse / mass : 0);
  }
}

/** A ship that obeys an order, or has a controller with a pilot's thrust that is not the player's. */
function isPiloted(world: World, entity: Entity): boolean {
  if (!world.has(entity, RigidBody) || world.get(entity, RigidBody).type !== 'dynamic')
    return false;

  return world.controllers
    .on(entity)
    .some(
      ({ controller, enabled }) =>
        enabled &&
        !takesInput(controller) &&
        (world.has(entity, Order) || 'maxTorque' in controller.fields),
    );
}

function readShip(world: World, entity: Entity): Ship {
  const quarry = quarryOf(world, entity);
  return {
    velocity: velocityOf(world, entity),
    mass: world.get(entity, RigidBody).mass,
    safeSpeed: world.has(entity, Health) ? world.get(entity, Health).safeSpeed : SAFE_SPEED,
    quarry: quarry === undefined ? undefined : world.refer(rootOf(world, quarry)),
  };
}

/** What a ship rams: the target of its attack, or a mark that has the ship's target inside it. */
function quarryOf(world: World, ship: Entity): Entity | undefined {
  const order = world.has(ship, Order) ? world.get(ship, Order) : undefined;
  if (order && order.task !== 'none')
    return order.task === 'attack'
      ? (world.resolve(order.target) ?? enemyOf(world, ship))
      : undefined;

  const [attacker] = world.controllers.find(ship, AttackController);
  if (attacker) return world.resolve(attacker.self.target) ?? enemyOf(world, ship);

  const [pilot] = world.controllers.find(ship, TargetController);
  const target = pilot?.self.targets[pilot.self.index];
  const mark = target && world.resolve(target.mark);
  if (mark === undefined || !world.has(mark, Collider)) return undefined;

  // The autopilot stops short of a mark, so it rams only in a ship that is made to explode.
  const explodes = world.has(ship, Collider) && world.get(ship, Collider).response === 'explode';
  const isRam = pilot.self.steering === 'simple' || explodes;
  const point = goalOn(world, mark, target.position).position;
  const isInside =
    vec3.length(target.position) === 0 || closestPoint(world, mark, point).distance <= 0;
  return isInside && isRam ? mark : undefined;
}

function enemyOf(world: World, ship: Entity): Entity | undefined {
  return world.has(ship, Fighter) ? world.resolve(world.get(ship, Fighter).enemy) : undefined;
}
