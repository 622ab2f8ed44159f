import { Collider } from '../../components/collider';
import { FORCE, RigidBody, TORQUE } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { TICK_SECONDS, type World } from '../../ecs';
import { DirtyRows } from '../../ecs/dirty-rows';
import type { Bodies } from '../bodies';
import type { Trace } from '../geometry/bvh';
import type { IdList } from '../id-list';
import type { BroadPhase } from './broad-phase';
import { SweptSpheres } from './swept-spheres';

/** Testing more bodies than this in each query costs more than putting them in a BVH. */
const MAX_LOOSE = 256;

/**
 * Lets queries find the bodies that have been written to since physics last ran. It only adds
 * candidates, and the simulation never reads it, so marking a row or asking changes no answer.
 *
 * A row is marked when it is handed out, and may be written at any time until that code returns.
 * So a dirty body is first _held_: tested afresh by every query. Most were only read, and can then
 * be forgotten. Those that the broad phase would miss stay _loose_, and go on being tested until the
 * next system asks or they are too many, when they are indexed in a BVH of their own.
 */
export class DirtyBodies {
  /** Marked since the last query. */
  private readonly fresh: DirtyRows;
  /** Marked since physics last ran. */
  private readonly written = new DirtyRows();
  private readonly held = new DirtyRows();
  private readonly loose = new DirtyRows();
  private readonly indexed = new SweptSpheres();
  /** True if bodies were indexed while their rows may still have been held. */
  private isProvisional = false;
  private lastSystem: unknown;
  private lastUpdate = 0;

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
  ) {
    this.fresh = world.trackDirtyRows(Collider, Transform);
    // A push changes nothing that a query sees, and every pilot gives one in every tick.
    this.fresh.track(world.storage.table(RigidBody), ~(FORCE | TORQUE));
    this.fresh.markAll();
  }

  /** Call it when the broad phase knows where every body is. */
  clear(): void {
    this.fresh.clear();
    this.written.clear();
    this.held.clear();
    this.loose.clear();
    this.indexed.ids.length = 0;
    this.isProvisional = false;
  }

  /** Adds to `out` the dirty bodies that the trace may touch, some perhaps twice. */
  findAlong(trace: Trace, out: IdList): void {
    this.update();
    if (this.indexed.ids.length > 0) this.indexed.findAlong(trace, out);
    if (this.held.rows.length > 0) this.findAmong(this.held, trace, out);
    if (this.loose.rows.length > 0) this.findAmong(this.loose, trace, out);
  }

  dispose(): void {
    this.fresh.stop();
  }

  /** A look along X alone rules most of them out. */
  private findAmong({ rows }: DirtyRows, trace: Trace, out: IdList): void {
    const { motion, model, boundingRadii } = this.bodies;
    for (let index = 0; index < rows.length; index++) {
      const body = rows[index];
      const speed = motion.velocity[3 * body];
      const first =
        motion.position[3 * body] + speed * (trace.start - TICK_SECONDS) - trace.from[0];
      const last = first + speed * trace.seconds - trace.travel[0];
      const near = trace.radius + 2 * boundingRadii[model[body]] * motion.scale[body];
      if (Math.abs(first + last) - Math.abs(first - last) <= 2 * near) out.push(body);
    }
  }

  private update(): void {
    const { fresh, written, held, loose, bodies } = this;
    // Each run of a system gets a new list of events.
    const system = this.world.eventLog.readable;
    const { updateCount } = this.world.storage;
    if (updateCount !== this.lastUpdate) this.release();
    const isDue =
      (this.isProvisional && updateCount !== this.lastUpdate) ||
      (loose.rows.length > 0 && system !== this.lastSystem);
    this.lastSystem = system;
    this.lastUpdate = updateCount;
    if (isDue) loose.clear();

    // The limit grows with the cost of indexing, for code that spawns thousands and asks for each.
    const limit = Math.max(MAX_LOOSE, 8 * Math.sqrt(this.indexed.ids.length));
    const areAllTooMany = fresh.isAll && bodies.all.length > limit;
    if (areAllTooMany) written.markAll();
    else if (fresh.isAll) for (const body of bodies.all) fresh.mark(body);
    for (const row of fresh.rows) {
      if (!bodies.has(row)) continue;
      written.mark(row);
      held.mark(row);
    }
    fresh.clear();

    const areLooseTooMany = held.rows.length + loose.rows.length > limit;
    if (areLooseTooMany) for (const rows of [held, loose]) rows.clear();
    if (!isDue && !areAllTooMany && !areLooseTooMany) return;
    this.isProvisional = areAllTooMany || areLooseTooMany;
    this.index(written.isAll ? bodies.all : written.rows);
  }

  /** The code that held the rows has returned. */
  private release(): void {
    const { held, loose, broadPhase } = this;
    for (const body of held.rows) if (!broadPhase.knows(body)) loose.mark(body);
    held.clear();
  }

  private index(written: ArrayLike<number>): void {
    const { indexed, broadPhase } = this;
    indexed.ids.length = 0;
    for (let index = 0; index < written.length; index++) {
      if (!broadPhase.knows(written[index])) indexed.ids.push(written[index]);
    }
    indexed.read(this.bodies, true);
  }
}
