/** Edits from outside. They are read as a level's attributes are, and held to the same ranges. */
import { childrenOf, parentOf } from '../components/attached';
import { modelOf } from '../components/body';
import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { NO_ENTITY, type AnyField, type Entity, type Fields, type World } from '../ecs';
import { isList } from '../ecs/component';
import { Fault } from '../ecs/events';
import type { Edit } from '../ecs/input';
import { BadValue } from '../level/diagnostic';
import { NEVER_DYNAMIC } from '../level/elements';
import { readValue } from '../level/read/values';
import { attach } from '../physics/attaching';
import { PhysicsModels } from '../shapes/physics-model';

/** What these name is looked up or bound as the level loads, so they cannot change later. */
const FIXED_KINDS = ['file', 'keys', 'name', 'reference', 'references'];

interface Holder {
  fields: Fields;
  row?: Record<string, unknown>;
}

/** An edit that is refused, as when a recording meets a changed level, is reported as a fault. */
export function applyEdit(world: World, edit: Edit): void {
  const refusal = checkEdit(world, edit);
  if (refusal) return world.emit(Fault, { message: `an edit was refused: ${refusal}` });

  const { fields, row } = holderOf(world, edit);
  const field = fields[edit.field];
  const value = readEdited(world, edit.value.trim(), field);
  if (field === Transform.fields.scale)
    reweigh(world, edit.entity, (value as number) / (row!.scale as number));
  row![edit.field] = value;

  // A child's pose is worked out from its parent's, which would undo the edit.
  const isPose = field === Transform.fields.position || field === Transform.fields.rotation;
  const parent = isPose ? parentOf(world, edit.entity) : undefined;
  if (parent !== undefined) attach(world, edit.entity, parent);
}

/** Keeps the density of each body that has one, as an entity and its descendants grow. */
function reweigh(world: World, entity: Entity, growth: number): void {
  const isBody = world.has(entity, RigidBody) && world.has(entity, Collider);
  if (isBody && modelOf(world, entity).density !== undefined)
    world.get(entity, RigidBody).mass *= growth * growth * growth;
  for (const child of childrenOf(world, entity)) reweigh(world, child, growth);
}

/** Why the edit would be refused, if it would. */
export function checkEdit(world: World, edit: Edit): string | undefined {
  const { tag, field: key } = edit;
  const { fields, row } = holderOf(world, edit);
  if (!row || !Object.hasOwn(fields, key)) return `the entity has no ${tag}.${key}`;
  try {
    const value = readEdited(world, edit.value.trim(), fields[key]);
    if (fields[key] === RigidBody.fields.type && value === 'dynamic')
      checkMayBeDynamic(world, edit.entity);
    return undefined;
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    return `${tag}.${key}: ${error.message}`;
  }
}

/** What the field that an edit is for holds now. An entity is given by its name. */
export function editedValue(world: World, edit: Edit): unknown {
  const { fields, row } = holderOf(world, edit);
  const value = row?.[edit.field];
  return row && fields[edit.field]?.kind === 'entity' ? world.nameOf(value as Entity) : value;
}

function checkMayBeDynamic(world: World, body: Entity): void {
  if (!world.has(body, Collider)) return;
  const { shapes } = world.resource(PhysicsModels)[world.readColumns(Collider).model[body]];
  const barred = shapes.map(({ kind }) => NEVER_DYNAMIC[kind]).find(Boolean);
  if (barred) throw new BadValue(`<${barred.tag}> is not for dynamic bodies`);
}

function holderOf(world: World, { entity, tag, index }: Edit): Holder {
  const owner = world.storage.findOwner(tag);
  if (!owner || !world.has(entity, owner)) return { fields: {} };
  if (owner.type === 'controller') {
    return { fields: owner.fields, row: world.controllers.find(entity, owner)[index]?.self };
  }
  return isList(owner)
    ? { fields: owner.row.fields, row: world.rows(entity, owner)[index] }
    : { fields: owner.fields, row: world.get(entity, owner) };
}

/** Gives the value as code sees it, or throws a `BadValue`. */
export function readEdited(world: World, text: string, field: AnyField): unknown {
  if (FIXED_KINDS.includes(field.kind)) throw new BadValue('it can be changed only in the level');
  if (text === '' && field.optional) return undefined;

  const value = readValue(text, field, { isLeftHanded: false, codeType: undefined });
  if (field.kind !== 'entity') return value;
  if (text === '') return NO_ENTITY;
  const named = world.find(text);
  if (named === undefined) throw new BadValue(`no living entity is called "${text}"`);
  return world.refer(named);
}
