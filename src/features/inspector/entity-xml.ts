/** Copy as XML: writes a live entity as a level would. */
import { dirname, relative } from 'pathe';
import { Attached, childrenOf } from '../../components/attached';
import { modelOf } from '../../components/body';
import { Collider } from '../../components/collider';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { text } from '../../ecs';
import type { AnyField, ElementNode, Entity, Fields, World } from '../../ecs';
import { isList } from '../../ecs/component';
import { defaultValue, isRequired } from '../../ecs/values';
import { LevelSettings } from '../../elements/level';
import type { Level } from '../../level/level';
import { mirrorPart } from '../../level/read/values';
import { escapeXml } from '../../level/xml/escape';
import { vec3 } from '../../math/vector';
import { massAtScale } from '../../shapes/physics-model';
import { partsOf, writeValue, type Editor, type Part } from './editor';
import { meshNameOf } from './entity-list';

const { velocity, angularVelocity } = RigidBody.fields;
const NAME = text({ default: '', doc: 'A name that the level declares.' });
const NAMES = { name: NAME, mesh: NAME, physicsModel: NAME, controller: NAME };
const CHILD_FIELDS = { ...NAMES, ...Transform.fields, ...Renderable.fields };
const ENTITY_FIELDS = { ...CHILD_FIELDS, velocity, angularVelocity };

/** The entity as it is now, as XML that can take its place in the level. */
export function entityToXml(editor: Editor, level: Level, root: Entity): string {
  const { world } = editor;
  const named = new NamedElements(world, level);

  function draftEntity(entity: Entity): Draft {
    const controllers: string[] = [];
    const children: Draft[] = [];
    const core: Record<string, Texts> = {};
    for (const part of partsOf(world, entity)) {
      const { declaration, attachment } = part;
      const draft = draftPart(editor, part);
      if (declaration.type === 'controller')
        controllers.push(named.nameController(draft, attachment!.name));
      else if (declaration.authored) children.push(draft);
      else core[draft.tag] = draft.texts;
    }

    const isBody = world.has(entity, Collider);
    const texts = {
      ...core.Transform,
      ...core.RigidBody,
      ...core.Renderable,
      name: world.nameOf(entity) ?? '',
      mesh: named.nameMesh(meshNameOf(world, level, entity)),
      physicsModel: isBody
        ? named.namePhysicsModel(entity, { ...core.RigidBody, ...core.Collider })
        : '',
      controller: controllers.join(' '),
    };
    for (const child of childrenOf(world, entity)) {
      const draft = draftEntity(child);
      const placed = { ...draft.texts, ...placeOnParent(world, child, entity) };
      children.push({ ...draft, fields: CHILD_FIELDS, texts: placed });
    }
    return { tag: isBody ? 'PhysicsEntity' : 'Entity', fields: ENTITY_FIELDS, texts, children };
  }

  const draft = draftEntity(root);
  return [...named.added, draft].map((each) => writeXml(world, level, each)).join('');
}

/** A child is placed and sized in its parent's axes. */
function placeOnParent(world: World, child: Entity, parent: Entity): Texts {
  const { position, rotation } = world.get(child, Attached);
  const { scale } = world.readColumns(Transform);
  return writeValues(world, Transform.fields, {
    position: vec3.scale(vec3.create(), position, 1 / scale[parent]),
    rotation,
    scale: scale[child] / scale[parent],
  });
}

type Texts = Readonly<Record<string, string>>;

/** An element to be written. Of its `texts`, those that are among its `fields` become attributes. */
interface Draft {
  readonly tag: string;
  readonly fields: Fields;
  readonly texts: Texts;
  readonly children: readonly Draft[];
}

/** As it is now, with any edits that wait for the next tick. */
function draftPart(editor: Editor, part: Part): Draft {
  const { declaration, fields, rows } = part;
  const texts = Object.fromEntries(Object.keys(fields).map((key) => [key, editor.read(part, key)]));
  const children = rows.map((row) => draftPart(editor, row));
  return { tag: declaration.tag, fields, texts, children };
}

/** As the level wrote it. */
function draftNode(world: World, { declaration, values, children }: ElementNode): Draft {
  const isRow = declaration.type === 'component' && isList(declaration);
  const { fields } = isRow ? declaration.row : declaration;
  return {
    tag: declaration.tag,
    fields,
    texts: writeValues(world, fields, values),
    children: children.map((child) => draftNode(world, child)),
  };
}

function writeValues(world: World, fields: Fields, values: Record<string, unknown>): Texts {
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, writeValue(values[key], field, world)]),
  );
}

/** A mass this near to what its density gives has only been rounded, not edited. */
const ROUNDING = 1e-9;

/**
 * Names the meshes, physics models and controllers of an entity. Others may share them, so those
 * that differ from the level's are declared anew.
 */
class NamedElements {
  readonly added: Draft[] = [];

  constructor(
    private readonly world: World,
    private readonly level: Level,
  ) {}

  /** Empty for the mesh of a body that is drawn as its shapes. */
  nameMesh(name: string): string {
    return this.nodes('Mesh').some(({ values }) => values.name === name) ? name : '';
  }

  namePhysicsModel(body: Entity, live: Texts): string {
    const { world } = this;
    const declared = draftNode(world, this.nodes('PhysicsModel')[world.get(body, Collider).model]);
    const texts = { ...declared.texts, ...live };
    const mass = massAtScale(modelOf(world, body), world.get(body, Transform).scale);
    if (mass !== undefined) {
      if (Math.abs(Number(live.mass) / mass - 1) < ROUNDING) texts.mass = declared.texts.mass;
      else texts.density = '';
    }
    return this.name(texts.name, { ...declared, texts }, declared);
  }

  /** One that code attached has no name, and is not in the level. */
  nameController(live: Draft, name = live.tag): string {
    const node = this.nodes(live.tag).find(({ values }) => values.name === name);
    return this.name(name, live, node && draftNode(this.world, node));
  }

  private name(original: string, live: Draft, declared?: Draft): string {
    const { world, level } = this;
    if (declared && writeXml(world, level, live) === writeXml(world, level, declared))
      return original;

    const taken = new Set([
      ...level.elements.map(({ values }) => values.name),
      ...this.added.map(({ texts }) => texts.name),
    ]);
    let copy = 2;
    while (taken.has(`${original}-${copy}`)) copy++;
    const name = `${original}-${copy}`;
    this.added.push({
      ...live,
      fields: { name: NAME, ...live.fields },
      texts: { ...live.texts, name },
    });
    return name;
  }

  private nodes(tag: string): ElementNode[] {
    return this.level.elements.filter(({ declaration }) => declaration.tag === tag);
  }
}

/** Writes an element as it must stand in the level's file, leaving out what is a default. */
function writeXml(world: World, level: Level, draft: Draft, indent = ''): string {
  const { tag, fields, texts, children } = draft;
  const attributes = Object.entries(fields)
    .filter(([key, field]) => key in texts && isWorthWriting(world, texts[key], field))
    .map(([key, field]) => ` ${key}="${escapeXml(localise(world, level, texts[key], field))}"`);
  const opening = `${indent}<${tag}${attributes.join('')}`;
  if (children.length === 0) return `${opening}/>\n`;
  const inside = children.map((child) => writeXml(world, level, child, `${indent}  `));
  return `${opening}>\n${inside.join('')}${indent}</${tag}>\n`;
}

function isWorthWriting(world: World, text: string, field: AnyField): boolean {
  // A level cannot refer to an entity that has no name.
  if (field.kind === 'entity' && /^#\d+$/.test(text)) return false;
  return isRequired(field) || text !== writeValue(defaultValue(field), field, world);
}

function localise(world: World, level: Level, text: string, field: AnyField): string {
  if (field.kind === 'file') return relative(dirname(level.path), text);
  if (field.kind !== 'vector' && field.kind !== 'rotation') return text;
  if (world.setting(LevelSettings).handedness === 'right') return text;
  const parts = text.split(' ').map((part, axis) => mirrorPart(Number(part), field, axis));
  return parts.join(' ');
}
