import { addComponent, hasComponent, removeComponent } from 'bitecs';
import type { Hasher } from '../math/hasher';
import { Random } from '../math/random';
import { assemble, dismantle } from './assemble';
import { Attachments } from './attachments';
import type { Component, ComponentValues, List } from './component';
import type { Controller, ListRow } from './controller';
import { defaultValues } from './defaults';
import { nodesOf } from './element';
import type { Element, ElementNode } from './element';
import { Entities } from './entities';
import { NO_ENTITY } from './entity';
import type { Entity, EntityRef } from './entity';
import { Destroyed, EventLog, eventsOfType } from './events';
import type { EventType, GameEvent, Parties } from './events';
import type { Columns, Fields, ReadonlyColumns, Row, Values } from './fields';
import { Input } from './input';
import type { Prefab } from './prefab';
import { SortedQuery } from './query';
import type { Resource } from './resource';
import { Storage } from './storage';
import { TICKS_PER_SECOND } from './system';

export type Outcome = 'running' | 'win' | 'lose';
type FieldsOf<C extends Component> = C['fields'] & C['state'];

export interface WorldOptions {
  seed?: number;
  /** The `<level>` element and its children. */
  elements?: readonly ElementNode[];
  prefabs?: ReadonlyMap<string, Prefab>;
}

/** The whole state of one simulation. Worlds share nothing. */
export class World {
  readonly entities = new Entities();
  readonly storage = new Storage((name) => this.entities.referByName(name));
  readonly controllers = new Attachments(this.storage);
  readonly eventLog = new EventLog();
  readonly input = new Input();
  readonly random: Random;
  /** The level's `<Prefab>`s, by name. */
  readonly prefabs: ReadonlyMap<string, Prefab>;

  /** Ticks begun so far. */
  tick = 0;
  player = NO_ENTITY;
  outcome: Outcome = 'running';

  private readonly nodes: readonly ElementNode[];
  private readonly queries = new Map<string, SortedQuery>();
  private readonly resources = new Map<Resource, unknown>();
  private readonly arriving = new Map<Entity, Prefab>();
  private readonly leaving = new Set<Entity>();

  constructor({ seed = 1, elements = [], prefabs = new Map() }: WorldOptions = {}) {
    this.random = new Random(seed);
    this.nodes = elements;
    this.prefabs = prefabs;
  }

  /** Seconds simulated. */
  get time(): number {
    return this.tick / TICKS_PER_SECOND;
  }

  /** The entity gets its components at the end of the tick, so no running loop sees it half made. */
  spawn(prefab: Prefab): EntityRef {
    const entity = this.entities.create(prefab.name);
    this.arriving.set(entity, prefab);
    return this.refer(entity);
  }

  /** The entity goes at the end of the tick. */
  destroy(entity: Entity): void {
    if (this.leaving.has(entity)) return;
    this.leaving.add(entity);
    this.emit(Destroyed, { entity: this.refer(entity) });
  }

  isLeaving(entity: Entity): boolean {
    return this.leaving.has(entity);
  }

  /** Carries out the waiting spawns and removals. */
  flush(): void {
    for (const [entity, prefab] of this.arriving) assemble(this, entity, prefab);
    this.arriving.clear();
    for (const entity of this.leaving) dismantle(this, entity);
    this.leaving.clear();
  }

  refer(entity: Entity): EntityRef {
    return this.entities.refer(entity);
  }

  /** The entity, or `undefined` once it is gone, even if another now has its id. */
  resolve(ref: EntityRef): Entity | undefined {
    return this.entities.resolve(ref);
  }

  find(name: string): Entity | undefined {
    return this.entities.named.get(name);
  }

  nameOf(entity: Entity): string | undefined {
    return this.entities.nameOf(entity);
  }

  /** Fields left out get their defaults. */
  add<C extends Component>(entity: Entity, component: C, values: ComponentValues<C> = {}): void {
    this.storage.table(component).fill(entity, values);
    addComponent(this.entities.registry, entity, component);
    component.onAdd?.(this, entity);
  }

  remove(entity: Entity, component: Component): void {
    removeComponent(this.entities.registry, entity, component);
  }

  has(entity: Entity, part: Component | Controller): boolean {
    return hasComponent(this.entities.registry, entity, part);
  }

  /** One entity's component, to read and write: `world.get(ship, RigidBody).mass = 5`. */
  get<C extends Component>(entity: Entity, component: C): Row<FieldsOf<C>> {
    if (!this.has(entity, component)) {
      throw new Error(`${this.nameOf(entity) ?? 'the entity'} has no ${component.tag}`);
    }
    const table = this.storage.table(component);
    table.exposure.rows.add(entity);
    return table.row(entity) as Row<FieldsOf<C>>;
  }

  /** The entity's rows of a list; none if it lacks the list. */
  rows<L extends List>(entity: Entity, list: L): ListRow<L>[] {
    if (!this.has(entity, list)) return [];
    const { first, count } = this.get<List>(entity, list);
    const table = this.storage.listTable(list);
    return Array.from({ length: count }, (_, index) => table.row(first + index) as ListRow<L>);
  }

  /**
   * Every entity's component as typed arrays, to read and write. Physics checks each row that it may
   * find changed, in every tick from then on, so pass `only` if you write just that entity's.
   */
  columns<C extends Component>(component: C, only?: Entity): Columns<FieldsOf<C>> {
    const { columns, exposure } = this.storage.table(component);
    if (only === undefined) exposure.isWhole = true;
    else exposure.rows.add(only);
    return columns as Columns<FieldsOf<C>>;
  }

  /** The same arrays, only to read, which costs physics nothing. */
  readColumns<C extends Component>(component: C): ReadonlyColumns<FieldsOf<C>> {
    return this.ownColumns(component);
  }

  /** The same arrays, for the engine's own upkeep. Physics does not notice what is written to these. */
  ownColumns<C extends Component>(component: C): Columns<FieldsOf<C>> {
    return this.storage.table(component).columns as Columns<FieldsOf<C>>;
  }

  /** The entities that have all the parts, by id. Good until one of those parts is added or removed. */
  query(...parts: (Component | Controller)[]): Uint32Array {
    const key = parts.map((part) => part.tag).join();
    if (!this.queries.has(key))
      this.queries.set(key, new SortedQuery(this.entities.registry, parts));
    return this.queries.get(key)!.entities;
  }

  emit<Data extends object>(type: EventType<Data>, data: Data & Parties): void {
    const entityName = this.entities.nameOfRef(data.entity ?? NO_ENTITY);
    const otherName = this.entities.nameOfRef(data.other ?? NO_ENTITY);
    // Adding to a spread copy makes five times the garbage.
    const event = Object.assign({}, data, { type, time: this.time, entityName, otherName });
    this.eventLog.thisTick.push(event);
  }

  /** The events sent since the running system last began; with `entity`, those it is a party to. */
  events<Data extends object>(type: EventType<Data>, entity?: Entity): GameEvent<Data>[] {
    const events = eventsOfType(this.eventLog.readable, type);
    if (entity === undefined) return events;
    const ref = this.refer(entity);
    return events.filter((event) => event.entity === ref || event.other === ref);
  }

  /** The level's top-level elements with one tag. */
  elements<F extends Fields>(element: Element<F>): ElementNode<F>[] {
    return nodesOf(this.nodes, element);
  }

  /** The values of an element that a level has at most once; its defaults if the level has none. */
  setting<F extends Fields>(element: Element<F>): Values<F> {
    return this.elements(element)[0]?.values ?? defaultValues(element.fields);
  }

  resource<Value>(resource: Resource<Value>): Value {
    if (!this.resources.has(resource)) this.resources.set(resource, resource.create(this));
    return this.resources.get(resource) as Value;
  }

  hash(hasher: Hasher): void {
    hasher.addNumbers([this.tick, this.random.state, this.entities.count]);
    hasher.addText(this.outcome);
    hasher.addNumbers(this.controllers.all.map(({ enabled }) => Number(enabled)));
    this.storage.hash(hasher, (owner) => hasher.addNumbers(this.query(owner)));
  }

  dispose(): void {
    for (const [resource, value] of this.resources) resource.dispose?.(value);
    this.resources.clear();
  }
}
