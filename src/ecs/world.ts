import { removeComponent } from 'bitecs';
import { Random } from '../math/random';
import { addComponentTo, assemble, dismantle } from './assemble';
import { Attachments } from './attachments';
import type { Component, ComponentValues, List } from './component';
import type { Controller, ListRow, SelfOf } from './controller';
import { DirtyRows } from './dirty-rows';
import { nodesOf, type Declaration, type Element, type ElementNode, type Place } from './element';
import { Entities, NO_ENTITY, type Entity, type EntityOrRef, type EntityRef } from './entity';
import { Destroyed, EventLog, eventsOfType, seenFrom } from './events';
import type { EventData, EventType, GameEvent } from './events';
import type { Columns, Fields, ReadonlyColumns, Row, Values } from './fields';
import { Input } from './input';
import { checkPrefab, EMPTY_PREFAB, type Prefab } from './prefab';
import { Queries, type EntityList } from './query';
import { Resources, type Resource } from './resources';
import { Storage } from './storage';
import { TICKS_PER_SECOND } from './system';
import { ALL_FIELDS } from './table';
import { checkValues, defaultValues } from './values';

/** How a flight stands. */
export type Outcome = 'running' | 'win' | 'lose';
type FieldsOf<C extends Component> = C['fields'] & C['state'];

export interface WorldOptions {
  seed?: number;
  /** The `<level>` element and its children. */
  elements?: readonly ElementNode[];
  prefabs?: ReadonlyMap<string, Prefab>;
}

/** The whole state of one simulation. Wherever it takes an entity, a reference to one will do. */
export class World {
  /** `count` is how many live, and `named` maps names to entities. */
  readonly entities = new Entities();
  /** @internal */
  readonly storage = new Storage(this.entities);
  /** @internal */
  readonly resources = new Resources(this);
  /** Which controllers each entity has. */
  readonly controllers = new Attachments(this.storage, this.entities);
  /** `thisTick` has every event sent so far in this tick. */
  readonly eventLog = new EventLog();
  /** This tick's keys and sticks: in a controller, those of the seat that flies its entity. */
  readonly input = new Input();
  /** Seeded by the level, so that a flight repeats. */
  readonly random: Random;
  /** The level's `<Prefab>`s, by name. */
  readonly prefabs: ReadonlyMap<string, Prefab>;

  /** The `<level>` element and its children, but for entities. */
  readonly nodes: readonly ElementNode[];

  /** Ticks begun so far. */
  tick = 0;
  /** The player's entity, or `NO_ENTITY`. Of several players, the first whose ship lives. */
  player = NO_ENTITY;
  /** Setting it to `win` or `lose` ends the flight. */
  outcome: Outcome = 'running';

  /** @internal Those spawned in this tick, and those that go at its end. */
  spawned = new Set<Entity>();
  /** @internal */
  leaving = new Set<Entity>();

  /** @internal `check --sync` is told when a kind of controller, or a step of a script, has run. */
  tracer?: (author: Declaration, place?: Place, state?: unknown) => void;

  /** @internal */
  readonly queries = new Queries(this.entities.registry);

  /** @internal */
  constructor({ seed = 1, elements = [], prefabs = new Map() }: WorldOptions = {}) {
    this.random = new Random(seed);
    this.nodes = elements;
    this.prefabs = prefabs;
  }

  /** Seconds simulated. */
  get time(): number {
    return this.tick / TICKS_PER_SECOND;
  }

  /** Makes an entity and its children at once. Its physics and controllers start in the next tick. */
  spawn(prefab: Prefab): EntityRef {
    checkPrefab(prefab);
    const entity = this.entities.create(prefab);
    this.spawned.add(entity);
    assemble(this, entity, prefab);
    return this.refer(entity);
  }

  /** True for an entity that was spawned in this tick. */
  isNew(entity: EntityOrRef): boolean {
    return this.spawned.has(this.entities.idOf(entity));
  }

  /** The entity and its children go at the end of the tick. One that is gone already is left alone. */
  destroy(entity: EntityOrRef): void {
    const id = this.resolve(entity);
    if (id === undefined || this.leaving.has(id)) return;
    this.leaving.add(id);
    this.emit(Destroyed, { entity: id });
    for (const component of this.storage.hooked) component.onAnyDestroyed?.(this, id);
  }

  /** True for an entity that was destroyed in this tick. */
  isLeaving(entity: EntityOrRef): boolean {
    return this.leaving.has(this.entities.idOf(entity));
  }

  /** @internal Ends a tick: carries out the waiting removals. */
  flush(): void {
    this.storage.afterTick();
    for (const entity of this.leaving) dismantle(this, entity);
    // Clearing a set makes it a new table.
    if (this.leaving.size > 0) this.leaving.clear();
    if (this.spawned.size > 0) this.spawned.clear();
    this.queries.release();
  }

  /** A reference to keep between ticks, in an `entity` field. */
  refer(entity: EntityOrRef): EntityRef {
    return this.entities.refer(entity);
  }

  /** The entity, or `undefined` once it is gone, even if another now has its id. */
  resolve(entity: EntityOrRef): Entity | undefined {
    return this.entities.resolve(entity);
  }

  /** As `resolve`, for an entity that must be there: it throws if that is gone. */
  idOf(entity: EntityOrRef): Entity {
    const id = this.entities.idOf(entity);
    if (id === 0) throw new Error('the entity is gone, or never was; ask world.resolve first');
    return id;
  }

  /** The living entity with this name. */
  find(name: string): Entity | undefined {
    return this.entities.named.get(name);
  }

  /** The name that the level gave it. */
  nameOf(entity: EntityOrRef): string | undefined {
    return this.entities.nameOf(entity);
  }

  /** Adds a component, or replaces it. Fields left out get their defaults. */
  add<C extends Component>(
    entity: EntityOrRef,
    component: C,
    values: ComponentValues<C> = {},
  ): void {
    checkValues(component, values);
    addComponentTo(this, this.idOf(entity), component, values);
  }

  /** Gives an entity one more controller, which starts in the next tick. */
  addController<C extends Controller>(
    entity: EntityOrRef,
    controller: C,
    values: Partial<Values<C['fields']>> = {},
  ): void {
    checkValues(controller, values);
    assemble(this, this.idOf(entity), { ...EMPTY_PREFAB, controllers: [{ controller, values }] });
  }

  /** Takes a component off at once. */
  remove(entity: EntityOrRef, component: Component): void {
    if (!this.has(entity, component)) return;
    const id = this.idOf(entity);
    this.storage.table(component).markDirty(id);
    removeComponent(this.entities.registry, id, component);
  }

  /** False for an entity that is gone. */
  has(entity: EntityOrRef, part: Component | Controller): boolean {
    return this.entities.has(this.entities.idOf(entity), part);
  }

  /** One entity's component or controller, to read and write: `world.get(ship, RigidBody).mass = 5`. */
  get<C extends Component>(entity: EntityOrRef, component: C): Row<FieldsOf<C>>;
  get<C extends Controller>(entity: EntityOrRef, controller: C): SelfOf<C>;
  get(entity: EntityOrRef, part: Component | Controller): object {
    const id = this.idOf(entity);
    if (!this.has(id, part))
      throw new Error(`${this.nameOf(id) ?? 'the entity'} has no ${part.tag}`);
    if (part.type === 'controller') return this.controllers.find(id, part)[0].self;
    return this.storage.table(part).row(id);
  }

  /** The entity's rows of a list; none if it lacks the list. */
  rows<L extends List>(entity: EntityOrRef, list: L): ListRow<L>[] {
    if (!this.has(entity, list)) return [];
    const { first, count } = this.get<List>(entity, list);
    return this.storage.listTable(list).run(first, count) as ListRow<L>[];
  }

  /**
   * Every entity's component as typed arrays by id, to read and write until your update returns.
   * Physics checks every body once afterwards, unless `only` names the one entity that you write.
   */
  columns<C extends Component>(component: C, only?: Entity): Columns<FieldsOf<C>> {
    const table = this.storage.table(component);
    if (only !== undefined) table.markDirty(this.idOf(only));
    else table.markAllDirty();
    return table.columns as Columns<FieldsOf<C>>;
  }

  /** The same arrays, only to read, which costs physics nothing. */
  readColumns<C extends Component>(component: C): ReadonlyColumns<FieldsOf<C>> {
    return this.ownColumns(component);
  }

  /** A list's rows as typed arrays, to read and write. `readColumns` has each entity's `first` row and `count`. */
  rowColumns<L extends List>(list: L): Columns<L['row']['fields'] & L['row']['state']> {
    return this.storage.listTable(list).columns as Columns<L['row']['fields'] & L['row']['state']>;
  }

  /** @internal The same arrays, for the engine's own upkeep. Writing to them marks no row dirty. */
  ownColumns<C extends Component>(component: C): Columns<FieldsOf<C>> {
    return this.storage.table(component).columns as Columns<FieldsOf<C>>;
  }

  /** Until its `stop`, notes the entities that gain, lose or may have changed one of the components. */
  trackDirtyRows(...components: Component[]): DirtyRows {
    const rows = new DirtyRows();
    for (const component of components) rows.track(this.storage.table(component), ALL_FIELDS);
    return rows;
  }

  /** The entities that have all the parts now, by id. The list stays as it is for the rest of the tick. */
  query(...parts: (Component | Controller)[]): EntityList {
    return this.queries.of(parts).entities;
  }

  /** Sends an event, which each system and controller then sees once. */
  emit<Data extends object>(type: EventType<Data>, data: EventData<Data>): void {
    const entity = data.entity === undefined ? undefined : this.refer(data.entity);
    const other = data.other === undefined ? undefined : this.refer(data.other);
    const entityName = this.nameOf(entity ?? NO_ENTITY);
    const otherName = this.nameOf(other ?? NO_ENTITY);
    // Adding to a spread copy makes five times the garbage.
    const details = { type, time: this.time, entity, other, entityName, otherName };
    const event: Record<string, unknown> = Object.assign({}, data, details);
    for (const key in data) {
      // A vector may be a view of a column, which will have changed by the time that it is read.
      if (event[key] instanceof Float64Array) event[key] = event[key].slice();
    }
    this.eventLog.thisTick.push(event as unknown as GameEvent);
  }

  /**
   * The events sent since the running system last began. With `me`, those that it is a party to, as
   * it sees them: `entity` is `me`, `other` is the other party, and a `normal` is turned to match.
   */
  events<Data extends object>(type: EventType<Data>, me?: EntityOrRef): GameEvent<Data>[] {
    const events = eventsOfType(this.eventLog.readable, type);
    return me === undefined ? events : seenFrom(events, this.refer(me));
  }

  /** The level's top-level elements with one tag. */
  elements<F extends Fields>(element: Element<F>): ElementNode<F>[] {
    return nodesOf(this.nodes, element);
  }

  /** The values of an element that a level has at most once; its defaults if the level has none. */
  setting<F extends Fields>(element: Element<F>): Values<F> {
    return this.elements(element)[0]?.values ?? defaultValues(element.fields);
  }

  /** This world's value of a resource, which is made on first use. */
  resource<Value>(resource: Resource<Value>): Value {
    return this.resources.get(resource);
  }

  /** @internal */
  dispose(): void {
    this.resources.dispose();
  }
}
