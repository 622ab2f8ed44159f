/** One entity's components, list rows and controllers as plain values, and merging three such. */
import { NO_ENTITY, type Entity, type EntityRef, type World } from '../../ecs';
import { isList, type Component, type List } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import { digestData } from '../../ecs/data';
import type { ControllerSetup } from '../../ecs/prefab';
import type { Table } from '../../ecs/table';
import { numbering } from './baseline';

export type RowValues = Record<string, unknown>;

export interface ControllerValues extends ControllerSetup {
  readonly lists: Readonly<Record<string, readonly RowValues[]>>;
  readonly enabled: boolean;
}

/** These two share their tables' runs of rows, so they can only be replaced together. */
export interface Behaviour {
  /** By tag and name. */
  readonly controllers: ReadonlyMap<string, ControllerValues>;
  /** The rows that are the entity's own. */
  readonly lists: ReadonlyMap<List, readonly RowValues[]>;
}

/** Reads a world so that its values compare with another's: references become names. */
export class ValueReader {
  /** A baseline's ids mean nothing to a flight, so one that has no name is read as nothing. */
  constructor(
    private readonly world: World,
    private readonly keepsIds = false,
  ) {}

  components(entity: Entity): Map<Component, RowValues> {
    const components = this.partsOn(entity).filter((part) => !isList(part));
    return new Map(components.map((part) => [part, this.component(entity, part)]));
  }

  component(entity: Entity, component: Component): RowValues {
    return this.row(this.world.storage.table(component), entity);
  }

  behaviour(entity: Entity): Behaviour {
    const { storage } = this.world;
    const unique = numbering();
    const claimed = new Map<List, number>();
    const controllers = new Map<string, ControllerValues>();
    for (const { controller, name, places, record, enabled } of this.world.controllers.on(entity)) {
      const lists: Record<string, RowValues[]> = {};
      for (const [key, list] of Object.entries(controller.lists)) {
        lists[key] = this.run(list, ...record.lists[key]);
        claimed.set(list, (claimed.get(list) ?? 0) + lists[key].length);
      }
      const values = this.row(storage.table(controller), record.row);
      const key = unique(`${controller.tag} ${name ?? ''}`);
      controllers.set(key, { controller, name, places, values, lists, enabled });
    }

    const lists = new Map<List, RowValues[]>();
    for (const list of this.partsOn(entity).filter(isList)) {
      const { first, count } = storage.table(list).read(entity) as Record<string, number>;
      const taken = claimed.get(list) ?? 0;
      if (count > taken) lists.set(list, this.run(list, first + taken, count - taken));
    }
    return { controllers, lists };
  }

  private partsOn(entity: Entity): Component[] {
    const parts = this.world.entities.declarationsOn(entity) as (Component | Controller)[];
    return parts.filter((part) => part.type === 'component');
  }

  private run(list: List, first: number, count: number): RowValues[] {
    const table = this.world.storage.listTable(list);
    return Array.from({ length: count }, (_, index) => this.row(table, first + index));
  }

  private row(table: Table, row: number): RowValues {
    const values = table.read(row);
    for (const key in values) {
      if (table.fields[key].kind === 'entity' && values[key] !== undefined)
        values[key] = this.nameOf(values[key] as EntityRef);
    }
    return values;
  }

  private nameOf(ref: EntityRef): string | EntityRef {
    const { world } = this;
    const name = world.nameOf(ref);
    if (name && world.find(name) === world.resolve(ref)) return name;
    return this.keepsIds && ref !== NO_ENTITY ? ref : '';
  }
}

export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b);
  return digestData(a) === digestData(b);
}

export function isSameBehaviour(a: Behaviour, b: Behaviour): boolean {
  const dataOf = ({ controllers, lists }: Behaviour): unknown => [
    Array.from(controllers, ([key, each]) => [key, each.values, each.lists]),
    Object.fromEntries(Array.from(lists, ([{ tag }, rows]) => [tag, rows])),
  ];
  return isSame(dataOf(a), dataOf(b));
}

/** The values of `after` that the patch has changed and the flight has not. */
export function takenFromPatch(before: RowValues, after: RowValues, flown: RowValues): RowValues {
  const taken = Object.entries(after).filter(
    ([key, value]) => !isSame(before[key], value) && isSame(before[key], flown[key]),
  );
  return Object.fromEntries(taken);
}

export function mergeBehaviour(before: Behaviour, after: Behaviour, flown: Behaviour): Behaviour {
  const controllers = new Map<string, ControllerValues>();
  for (const [key, now] of after.controllers) {
    const [was, own] = [before.controllers.get(key), flown.controllers.get(key)];
    controllers.set(key, was && own ? mergeController(was, now, own) : now);
  }
  for (const [key, own] of flown.controllers) {
    const isAddedByCode = !before.controllers.has(key) && !controllers.has(key);
    if (isAddedByCode) controllers.set(key, own);
  }

  const lists = new Map<List, RowValues[]>();
  for (const list of new Set([...after.lists.keys(), ...flown.lists.keys()])) {
    const [was, now, own] = [before, after, flown].map((each) => each.lists.get(list) ?? []);
    const rows = mergeRows(was, now, own);
    if (rows.length > 0) lists.set(list, rows);
  }
  return { controllers, lists };
}

function mergeController(
  before: ControllerValues,
  after: ControllerValues,
  flown: ControllerValues,
): ControllerValues {
  const keys = Object.keys(after.lists);
  const { enabled } = flown;
  // Its state may point at a row that is gone, so it starts again.
  if (keys.some((key) => after.lists[key].length < before.lists[key].length))
    return { ...after, enabled };

  const values = { ...flown.values, ...takenFromPatch(before.values, after.values, flown.values) };
  const lists = keys.map((key) => [
    key,
    mergeRows(before.lists[key], after.lists[key], flown.lists[key]),
  ]);
  return { ...after, values, lists: Object.fromEntries(lists), enabled };
}

/** Rows are matched by their order. */
function mergeRows(
  before: readonly RowValues[],
  after: readonly RowValues[],
  flown: readonly RowValues[],
): RowValues[] {
  return after.map((now, index) => {
    const [was, own] = [before[index], flown[index]];
    return was && own ? { ...own, ...takenFromPatch(was, now, own) } : now;
  });
}
