/** For `check --sync`: a digest of what each system, kind of controller and step of a script changes. */
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { World } from '../ecs';
import { widthOf } from '../ecs/column';
import { hashData } from '../ecs/data';
import { DirtyRows } from '../ecs/dirty-rows';
import type { Declaration, Place } from '../ecs/element';
import type { InputRecord } from '../ecs/input';
import { registry } from '../ecs/registry';
import { hasRows, type Part } from '../ecs/snapshot';
import type { System } from '../ecs/system';
import { ALL_FIELDS, isHashed, type Table } from '../ecs/table';
import { Hasher } from '../math/hasher';
import { physics } from '../physics/system';
import { isSame } from '../simulation/saves/entity-values';
import type { Simulation } from '../simulation/simulation';

export interface TraceEntry {
  readonly tick: number;
  readonly author: System | Declaration;
  readonly place?: Place;
  readonly digest: string;
}

/** These are dear to hash. The bodies' motion, and each step's own state, show their changes. */
const TRACED_ELSEWHERE = ['Physics', 'Mission', 'Rules'];

export class ChangeTrace {
  private readonly world: World;
  private readonly parts: Part[];
  private readonly watches: RowWatch[];
  private entries: TraceEntry[] = [];
  private eventsSeen = 0;

  constructor(private readonly simulation: Simulation) {
    const { storage } = (this.world = simulation.world);
    this.parts = [...registry.parts.keys()].sort().map((tag) => storage.ownerOf(tag));
    this.watches = this.parts
      .flatMap((part) => [storage.table(part), ...(hasRows(part) ? [storage.listTable(part)] : [])])
      .map((table) => new RowWatch(table));
  }

  /** Flies a tick for each input. */
  fly(inputs: readonly InputRecord[]): TraceEntry[] {
    const { simulation, world } = this;
    const { profiler } = simulation;
    simulation.profiler = (system, run) => this.runSystem(system, run);
    world.tracer = (author, place, state) => this.note(author, place, state);
    this.entries = [];
    for (const input of inputs) {
      this.eventsSeen = 0;
      simulation.tick(input);
    }
    simulation.profiler = profiler;
    world.tracer = undefined;
    return this.entries;
  }

  private runSystem(system: System, run: () => void): void {
    // Physics writes without marking rows, and marks other rows after a restore.
    for (const watch of this.watches) watch.isOn = system !== physics;
    run();
    for (const watch of this.watches) watch.isOn = false;
    this.note(system, undefined, system === physics ? this.digestMotion() : undefined);
  }

  /** A step gives its own `state`, which spares hashing every script after each. */
  private note(author: TraceEntry['author'], place?: Place, state?: unknown): void {
    const { world } = this;
    const hasher = new Hasher();
    hasher.addNumbers([world.random.state, world.entities.count, world.player]);
    hasher.addNumbers(this.parts.map((part) => world.query(part).length));
    hashData(hasher, state);
    if (state === undefined)
      world.resources.hash(hasher, (name) => !TRACED_ELSEWHERE.includes(name));
    else world.resources.hash(hasher, (name) => name === 'Variables');
    this.watches.forEach((watch, index) => watch.hashChanges(hasher, index));

    for (const event of world.eventLog.thisTick.slice(this.eventsSeen)) {
      hasher.addText(event.type.id);
      for (const value of Object.values(event)) {
        if (['number', 'string', 'boolean'].includes(typeof value)) hashData(hasher, value);
      }
    }
    this.eventsSeen = world.eventLog.thisTick.length;
    this.entries.push({ tick: world.tick, author, place, digest: hasher.digest() });
  }

  private digestMotion(): string {
    const { world } = this;
    const { velocity, angularVelocity } = world.readColumns(RigidBody);
    const hasher = new Hasher();
    const count = 3 * world.storage.table(RigidBody).size;
    for (const column of [world.readColumns(Transform).position, velocity, angularVelocity]) {
      hasher.addNumbers(column, count);
    }
    return hasher.digest();
  }
}

/**
 * A row is marked before it is written, which is the time to note what it held. Marks alone would
 * not do: a cache that is filled again after a restore marks rows that it only reads.
 */
class RowWatch extends DirtyRows {
  isOn = false;

  private readonly marked = new Set<number>();
  /** Each hashed field, with what its marked rows held. */
  private readonly fields: { key: string; width: number; before: unknown[] }[];
  /** Rows below this count as marked. */
  private markedBelow = 0;

  constructor(private readonly table: Table) {
    super();
    this.track(table, ALL_FIELDS);
    this.fields = Object.entries(table.fields)
      .filter(([, field]) => isHashed(field))
      .map(([key, field]) => ({ key, width: widthOf(field), before: [] }));
  }

  override mark(row: number): void {
    if (!this.isOn || row < this.markedBelow || this.marked.has(row)) return;
    this.remember(row, row + 1);
    this.marked.add(row);
  }

  override markAll(): void {
    if (!this.isOn) return;
    const { size } = this.table;
    // Those that are marked already may have been written since.
    for (const row of [...this.markedRows().filter((each) => each < size), size]) {
      this.remember(this.markedBelow, row);
      this.markedBelow = Math.max(this.markedBelow, Math.min(row + 1, size));
    }
  }

  /** Adds the cells that have changed since the last call. */
  hashChanges(hasher: Hasher, label: number): void {
    if (this.marked.size === 0 && this.markedBelow === 0) return;
    const rows = this.markedRows();
    for (const { key, width, before } of this.fields) {
      const column = this.table.columns[key] as ArrayLike<unknown>;
      function compare(from: number, to: number): void {
        for (let i = from * width; i < to * width; i++) {
          if (Object.is(before[i], column[i]) || isSame(before[i], column[i])) continue;
          hasher.addNumbers([label, i]);
          hashData(hasher, column[i]);
        }
      }
      compare(0, this.markedBelow);
      for (const row of rows) compare(row, row + 1);
    }
    this.marked.clear();
    this.markedBelow = 0;
  }

  private markedRows(): number[] {
    return [...this.marked].filter((row) => row >= this.markedBelow).sort((a, b) => a - b);
  }

  private remember(from: number, to: number): void {
    for (const { key, width, before } of this.fields) {
      const column = this.table.columns[key] as ArrayLike<unknown>;
      while (before.length < to * width) before.push(0);
      for (let i = from * width; i < to * width; i++) before[i] = column[i];
    }
  }
}
