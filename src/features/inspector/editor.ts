/** What an entity is made of, and reading and writing its fields as text. */
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import {
  vector,
  type AnyField,
  type Entity,
  type EntityRef,
  type Fields,
  type World,
} from '../../ecs';
import type { Attachment } from '../../ecs/attachments';
import { isList, type Component, type List } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import type { Edit } from '../../ecs/input';
import { compareTags } from '../../ecs/storage';
import { isInDegrees } from '../../ecs/values';
import { fromEuler, toEulerNear, turnBetween } from '../../math/rotation';
import { degrees } from '../../math/scalar';
import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../math/vector';
import { readEdited } from '../../simulation/edit';

/** A component, a controller or a row of a list. */
export interface Part {
  readonly entity: Entity;
  readonly declaration: Component | Controller;
  /** Counts the entity's controllers or rows with this tag, as an `Edit` does. */
  readonly index: number;
  readonly fields: Fields;
  readonly state: Fields;
  /** Always up to date. */
  readonly values: Readonly<Record<string, unknown>>;
  /** A controller's rows, and what the level gave it. */
  readonly rows: readonly Part[];
  readonly attachment?: Attachment;
}

/** These come first, as they are looked for most. */
const LEADING: readonly Component[] = [Transform, RigidBody, Renderable];

/** The main components, the controllers, the other components, and the entity's own rows. */
export function partsOf(world: World, entity: Entity): Part[] {
  const all = world.entities.declarationsOn(entity) as (Component | Controller)[];
  const components = all.filter((each) => each.type === 'component').sort(compareTags);
  const single = (declaration: Component): Part => {
    const { fields, state } = declaration;
    const values = world.get(entity, declaration);
    return { entity, declaration, index: 0, fields, state, values, rows: [] };
  };

  // An entity has one run of each list: its controllers' rows in turn, then its own.
  const unclaimed = new Map(
    components.filter(isList).map((list) => [list, rowsOf(world, entity, list)]),
  );
  const controllers = world.controllers
    .on(entity)
    .map((each) => controllerPart(world, each, unclaimed));
  return [
    ...LEADING.filter((each) => components.includes(each)).map(single),
    ...controllers,
    ...components.filter((each) => !isList(each) && !LEADING.includes(each)).map(single),
    ...[...unclaimed.values()].flat(),
  ];
}

function rowsOf(world: World, entity: Entity, list: List): Part[] {
  return world
    .rows(entity, list)
    .map((values, index) => ({ entity, declaration: list, index, ...list.row, values, rows: [] }));
}

function controllerPart(world: World, attachment: Attachment, unclaimed: Map<List, Part[]>): Part {
  const { entity, controller, record, self } = attachment;
  return {
    entity,
    declaration: controller,
    index: world.controllers.find(entity, controller).indexOf(attachment),
    fields: controller.fields,
    state: controller.state,
    values: self,
    rows: Object.entries(controller.lists).flatMap(([key, list]) =>
      unclaimed.get(list)!.splice(0, record.lists[key][1]),
    ),
    attachment,
  };
}

/** Hands an edit to the next tick's input. Gives false if it was refused. */
type SubmitEdit = (edit: Edit) => boolean;

/** A rotation as it is typed and shown. */
const ANGLES = vector({ unit: 'deg', doc: '' });

/**
 * Reads and writes fields as text. It never changes the world: an edit waits for the next tick,
 * and until then reading the field gives what is waiting.
 */
export class Editor {
  private readonly waiting = new Map<string, { text: string; tick: number }>();
  /** The latest edit of each field, until it is kept in the level. */
  private readonly made = new Map<string, { edit: Edit; owner: EntityRef }>();
  /** The angles last typed for each rotation, as others give the same one. */
  private readonly typedAngles = new Map<string, ReadonlyVec3>();

  constructor(
    readonly world: World,
    private readonly submit: SubmitEdit,
  ) {}

  get hasWaitingEdits(): boolean {
    return [...this.waiting.values()].some(({ tick }) => tick === this.world.tick);
  }

  editsOf(entity: Entity | undefined): Edit[] {
    return [...this.made.values()]
      .filter(({ edit, owner }) => edit.entity === entity && this.world.resolve(owner) === entity)
      .map(({ edit }) => edit);
  }

  forget(edits: readonly Edit[]): void {
    for (const [address, { edit }] of this.made)
      if (edits.includes(edit)) this.made.delete(address);
  }

  read(part: Part, key: string): string {
    const address = addressOf(part, key);
    const waiting = this.waiting.get(address);
    if (waiting?.tick === this.world.tick) return waiting.text;

    const value = part.values[key];
    const typed = this.typedAngles.get(address);
    if (typed && value) return writeNumbers(anglesOf(value as ReadonlyQuat, typed), true);
    return writeValue(value, part.fields[key] ?? part.state[key], this.world);
  }

  write(part: Part, key: string, text: string): void {
    const { entity, declaration, index } = part;
    const edit = { entity, tag: declaration.tag, index, field: key, value: text };
    if (!this.submit(edit)) return;

    const { world } = this;
    const address = addressOf(part, key);
    this.made.set(address, { edit, owner: world.refer(entity) });

    // It is shown as it was understood: `1,5` as 1.5.
    const isRotation = part.fields[key].kind === 'rotation' && text.trim() !== '';
    const field = isRotation ? ANGLES : part.fields[key];
    const value = readEdited(world, text.trim(), field);
    if (isRotation) this.typedAngles.set(address, value as ReadonlyVec3);
    this.waiting.set(address, { text: writeValue(value, field, world), tick: world.tick });
  }
}

/** In radians. A turn smaller than this is only rounding. */
const SAME_ROTATION = 1e-9;

function anglesOf(rotation: ReadonlyQuat, typed: ReadonlyVec3): ReadonlyVec3 {
  const turn = turnBetween(vec3.create(), fromEuler(quat.create(), typed), rotation);
  return vec3.length(turn) < SAME_ROTATION ? typed : toEulerNear(vec3.create(), rotation, typed);
}

function addressOf({ entity, declaration, index }: Part, key: string): string {
  return `${entity} ${declaration.tag} ${index} ${key}`;
}

// Values as a level would write them

/** A double has nearly 16, and the last one would show 30° as 29.999999999999996°. */
const DIGITS = 15;

/** Empty for a value that is not set. */
export function writeValue(value: unknown, field: AnyField, world: World): string {
  if (value === undefined) return '';

  switch (field.kind) {
    case 'number':
    case 'integer':
      return writeNumbers([value as number], isInDegrees(field));
    case 'range':
    case 'vector':
      return writeNumbers(value as number[], isInDegrees(field));
    case 'rotation':
      return writeNumbers(toEulerNear(vec3.create(), value as number[]), true);
    case 'color':
      return `#${Array.from(value as number[], hexByte).join('')}`;
    case 'keys':
    case 'words':
    case 'numbers':
    case 'references':
      return (value as string[]).join(' ');
    case 'entity':
      return typeof value === 'string' ? value : nameOf(world, value as EntityRef);
    default:
      return String(value);
  }
}

function writeNumbers(numbers: ArrayLike<number>, asDegrees: boolean): string {
  const shown = Array.from(numbers, (number) => (asDegrees ? degrees(number) : number));
  return shown.map((number) => Number(number.toPrecision(DIGITS))).join(' ');
}

function hexByte(fraction: number): string {
  return Math.round(255 * Math.min(fraction, 1))
    .toString(16)
    .padStart(2, '0');
}

/** An entity with no name goes by its id, as in the inspector's list. */
function nameOf(world: World, ref: EntityRef): string {
  const entity = world.resolve(ref);
  return entity === undefined ? '' : (world.nameOf(entity) ?? `#${entity}`);
}
