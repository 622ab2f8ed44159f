/** What an entity is made of, and reading and writing its fields as text. */
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { AnyField, Entity, EntityRef, Fields, World } from '../../ecs';
import type { Attachment } from '../../ecs/attachments';
import { isList, type Component, type List } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import type { Edit } from '../../ecs/input';
import { compareTags } from '../../ecs/storage';
import { isInDegrees } from '../../ecs/values';
import { toEuler } from '../../math/rotation';
import { degrees } from '../../math/scalar';
import { vec3 } from '../../math/vector';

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

/**
 * Reads and writes fields as text. It never changes the world: an edit waits for the next tick,
 * and until then reading the field gives what is waiting.
 */
export class Editor {
  private readonly waiting = new Map<string, { text: string; tick: number }>();

  constructor(
    readonly world: World,
    private readonly submit: SubmitEdit,
  ) {}

  get hasWaitingEdits(): boolean {
    return [...this.waiting.values()].some(({ tick }) => tick === this.world.tick);
  }

  read(part: Part, key: string): string {
    const waiting = this.waiting.get(addressOf(part, key));
    if (waiting?.tick === this.world.tick) return waiting.text;
    return writeValue(part.values[key], part.fields[key] ?? part.state[key], this.world);
  }

  write(part: Part, key: string, text: string): void {
    const { entity, declaration, index } = part;
    if (this.submit({ entity, tag: declaration.tag, index, field: key, value: text })) {
      this.waiting.set(addressOf(part, key), { text, tick: this.world.tick });
    }
  }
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
      return writeNumbers(toEuler(vec3.create(), value as number[]), true);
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
