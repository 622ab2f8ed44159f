import type { List, NoFields } from './component';
import type { Lint } from './element';
import type { Entity } from './entity';
import type { Fields, Row } from './fields';
import { registerPart } from './registry';
import type { World } from './world';

export type Lists = Readonly<Record<string, List>>;

/** One controller on one entity: its fields, its state and its child lists, all live. */
export type Self<F extends Fields, State extends Fields, L extends Lists> = Row<F> &
  Row<State> & { readonly [Key in keyof L]: readonly ListRow<L[Key]>[] };

/** One row of a list, to read and write. */
export type ListRow<L extends List> = Row<L['row']['fields'] & L['row']['state']>;

/** Behaviour that a level declares under a name and gives to entities. */
export interface Controller<
  F extends Fields = Fields,
  State extends Fields = Fields,
  L extends Lists = Lists,
> {
  readonly type: 'controller';
  /** @internal Unlike that of any other component or controller. Arrays are quicker than maps. */
  readonly index: number;
  readonly tag: string;
  readonly doc: string;
  /** Lower runs first; ties go by tag. */
  readonly order: number;
  /** What a level may write. Each entity gets its own copy. */
  readonly fields: F;
  /** What the controller remembers for each entity. */
  readonly state: State;
  /** Child elements, by the property that lists them. */
  readonly lists: L;
  /** Warns of an entity where it can do nothing. */
  readonly lint?: Lint;
  /** Runs every tick, after physics, for each entity that has the controller. */
  update(world: World, entity: Entity, self: Self<F, State, L>): void;
}

/** The type of a controller's `self`: `SelfOf<typeof MyController>`. */
export type SelfOf<C extends Controller> = Self<C['fields'], C['state'], C['lists']>;

/** Declares behaviour for entities. Exported from a file in `src/controllers/`, it is a tag for levels. */
export function defineController<
  F extends Fields = NoFields,
  State extends Fields = NoFields,
  L extends Lists = NoFields,
>(spec: {
  tag: string;
  doc: string;
  order?: number;
  fields?: F;
  state?: State;
  lists?: L;
  lint?: Lint;
  update(world: World, entity: Entity, self: Self<F, State, L>): void;
}): Controller<F, State, L> {
  // With every key in one order, all controllers have one shape, which V8 reads quickly.
  const defaults = {
    tag: '',
    doc: '',
    order: 0,
    fields: {} as F,
    state: {} as State,
    lists: {} as L,
    lint: undefined,
  };
  return registerPart<Controller<F, State, L>>({ type: 'controller', ...defaults, ...spec });
}

/** True if a level can bind keys to it. */
export function takesInput(controller: Controller): boolean {
  const rows = Object.values(controller.lists).map((list) => list.row);
  const fields = [controller, ...rows].flatMap((holder) => Object.values(holder.fields));
  return fields.some((field) => field.kind === 'keys');
}
