import type { Lint } from './element';
import type { Entity } from './entity';
import { integer, type Fields, type Values } from './fields';
import type { Prefab } from './prefab';
import { registerPart } from './registry';
import type { RowBackup } from './row-backup';
import type { World } from './world';

/** Data that an entity may carry: one row of columns, at the entity's id. */
export interface Component<F extends Fields = Fields, State extends Fields = Fields> {
  readonly type: 'component';
  /** @internal Unlike that of any other component or controller. Arrays are quicker than maps. */
  readonly index: number;
  readonly tag: string;
  readonly doc: string;
  /** What a level may write. */
  readonly fields: F;
  /** What only code writes. */
  readonly state: State;
  /** False if levels cannot add it as a child element of an entity. */
  readonly authored: boolean;
  /** True if only the view reads it, which leaves it out of the state hash. */
  readonly viewOnly: boolean;
  /** Warns of an entity where it can do nothing. */
  readonly lint?: Lint;
  /** Works out state that depends on the values given. */
  onAdd?(world: World, entity: Entity): void;
  /** Runs once a spawned entity has all of its prefab's parts. */
  onSpawn?(world: World, entity: Entity, prefab: Prefab): void;
  /** @internal Told of each entity as it is destroyed, in a world that has used the component. */
  onAnyDestroyed?(world: World, entity: Entity): void;
  /** @internal One of the entity's own controllers has written to the row that `before` has a copy of. */
  onControlled?(world: World, entity: Entity, before: RowBackup): void;
}

/** The fields of a declaration that has none. */
export type NoFields = Record<never, never>;

/** Declares data for entities. Exported from a file in `src/components/`, its tag can stand in any entity. */
export function defineComponent<
  F extends Fields = NoFields,
  State extends Fields = NoFields,
>(spec: {
  tag: string;
  doc: string;
  fields?: F;
  state?: State;
  authored?: boolean;
  viewOnly?: boolean;
  lint?: Lint;
  onAdd?(world: World, entity: Entity): void;
  onSpawn?(world: World, entity: Entity, prefab: Prefab): void;
  /** @internal */
  onAnyDestroyed?(world: World, entity: Entity): void;
  /** @internal */
  onControlled?(world: World, entity: Entity, before: RowBackup): void;
}): Component<F, State> {
  return registerPart<Component<F, State>>({ ...defaultsOf<F, State>(), ...spec });
}

/** With every key in one order, all components have one shape, which V8 reads quickly. */
function defaultsOf<F extends Fields, State extends Fields>(): Omit<Component<F, State>, 'index'> {
  return {
    type: 'component',
    tag: '',
    doc: '',
    fields: {} as F,
    state: {} as State,
    authored: true,
    viewOnly: false,
    lint: undefined,
    onAdd: undefined,
    onSpawn: undefined,
    onAnyDestroyed: undefined,
    onControlled: undefined,
  };
}

const RUN_FIELDS = {
  first: integer({ default: 0, doc: "Index of the entity's first row." }),
  count: integer({ default: 0, doc: 'Number of rows.' }),
  current: integer({ default: 0, doc: 'The row in use, counted from the first; -1 for none.' }),
};

/**
 * A component that an entity has several of, such as motors. Its columns point at a run of rows.
 * Levels write the rows as child elements of a controller, or of the entity if it is `authored`.
 */
export interface List<F extends Fields = Fields, State extends Fields = Fields> extends Component<
  NoFields,
  typeof RUN_FIELDS
> {
  readonly row: { readonly fields: F; readonly state: State };
}

/** Declares a component that an entity can have several of. `world.rows` reads them. */
export function defineList<F extends Fields, State extends Fields = NoFields>(spec: {
  tag: string;
  doc: string;
  fields: F;
  state?: State;
  authored?: boolean;
  viewOnly?: boolean;
  lint?: Lint;
}): List<F, State> {
  const { fields, state = {} as State, ...rest } = spec;
  const run = { ...defaultsOf<NoFields, NoFields>(), state: RUN_FIELDS, authored: false };
  return registerPart<List<F, State>>({ ...run, ...rest, row: { fields, state } });
}

export function isList(component: Component): component is List {
  return 'row' in component;
}

export type ComponentValues<C extends Component> = Partial<Values<C['fields'] & C['state']>>;
