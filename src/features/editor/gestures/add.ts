/** New elements that work as they come: named, placed, and with what they need filled in. */
import { dirname, relative } from 'pathe';
import type { AnyField } from '../../../ecs/fields';
import { isRequired } from '../../../ecs/values';
import { Entity, Group, Include, Mesh, PhysicsEntity } from '../../../level/elements';
import { PhysicsModel, Scatter, TriangleMesh } from '../../../level/elements';
import type { Rule } from '../../../level/read/grammar';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { LevelElement } from '../text/element';
import type { LevelText } from '../text/level-text';
import { isEntityElement } from '../text/poses';
import { textOf } from '../text/values';
import type { Value, Values } from './attributes';
import { GestureError, type Edit } from './edit';
import { insertElement, type NewElement } from './insert';
import type { Slot } from './layout';
import { setWorldPoses } from './pose';
import { namer } from './rename';

/** `at` is where in the world to put it, if it is of a kind that stands there. */
export function addElement(
  edit: Edit,
  slot: Slot,
  added: NewElement,
  at?: ReadonlyVec3,
): LevelElement {
  const element = insertElement(edit, slot, completed(edit.text, added));
  const { parent } = slot;
  // A part of an entity, a model or a template starts at that one's origin.
  const isPart = parent.rule!.fields.prefab || parent.is(PhysicsModel, Scatter);
  if (at && !isPart) setWorldPoses(edit, [{ element, position: at }]);
  return element;
}

/** A named copy of a `<Prefab>`, or an entity that is drawn as a `<Mesh>` or shaped as a `<PhysicsModel>`. */
export function instanceOf(declaration: LevelElement): NewElement {
  const { name, file } = declaration;
  const named = (kind: string): string | undefined =>
    file.level.declared(kind).has(name) ? name : undefined;
  const isPart = declaration.is(Mesh, PhysicsModel);
  const source = isPart
    ? { mesh: named('Mesh'), physicsModel: named('PhysicsModel') }
    : { prefab: name };
  const hasBody = isPart ? source.physicsModel : textOf(declaration, 'physicsModel');
  const like = /\d$/.test(name) ? `${name}-1` : `${name}1`;
  return {
    tag: (hasBody ? PhysicsEntity : Entity).tag,
    attributes: { name: namer(file.level)('Entity', like.replace(/\s/g, '-')), ...source },
  };
}

/** Declares a model in `assets/` with a collider of its triangles, unless the level has, and places it. */
export function addModel(edit: Edit, file: string, at?: ReadonlyVec3): LevelElement {
  const { text } = edit;
  const isWhole = (mesh: LevelElement): boolean =>
    mesh.attribute('file')?.value === file && !mesh.attribute('node');
  const stem = file.replace(/^.*\/|\.\w+$/g, '');
  let mesh = [...text.declared('Mesh').values()].find(isWhole);
  if (!mesh) {
    const name = namer(text)('Mesh or PhysicsModel', stem);
    mesh = insertElement(edit, slotFor(text, Mesh.tag), {
      tag: Mesh.tag,
      attributes: { name, file },
    });
  }

  const { name } = mesh;
  if (!text.declared('PhysicsModel').has(name)) {
    const slot = mesh.file === text.main ? { parent: mesh.parent!, after: mesh } : undefined;
    insertElement(edit, slot ?? slotFor(text, PhysicsModel.tag), {
      tag: PhysicsModel.tag,
      attributes: { name, type: 'static' },
      children: [{ tag: TriangleMesh.tag, attributes: { mesh: name } }],
    });
  }
  return addElement(edit, slotFor(text, PhysicsEntity.tag), instanceOf(mesh), at);
}

/** An `<Include>` of a file, by its path in the project. */
export function includeOf(text: LevelText, path: string): NewElement {
  return { tag: Include.tag, attributes: { file: relative(dirname(text.main.path), path) } };
}

/** In the level's own file: after the last of its kind, or else first for an include and last for the rest. */
export function slotFor(text: LevelText, tag: string): Slot {
  const parent = text.main.root;
  if (!parent) throw new GestureError('The file has no <level>; mend its text first.');
  const rule = text.grammar.find(tag);
  const after = parent.children.findLast((child) => child.rule === rule);
  const isFirst = !after && rule?.declaration === Include;
  return { parent, after, before: isFirst ? parent.children[0] : undefined };
}

/** Fills in the attributes that must be given, for the author to change. */
function completed(text: LevelText, added: NewElement): NewElement {
  const rule = text.grammar.find(added.tag);
  if (!rule || added.attributes?.prefab) return added;
  const needed = Object.entries<AnyField>(rule.fields)
    .filter(([key, field]) => isRequired(field) && added.attributes?.[key] === undefined)
    .map(([key, field]) => [key, exampleFor(text, rule, key, field)]);
  const starter = starterFor(text, rule);
  const attributes = { ...Object.fromEntries(needed), ...(added.attributes ?? starter.attributes) };
  return { ...starter, ...added, attributes };
}

/** What some tags need besides, to load or to be of use. */
function starterFor(text: LevelText, rule: Rule): { attributes?: Values; children?: NewElement[] } {
  const { declaration, fields } = rule;
  if (fields.gates) return { attributes: { gates: exampleFor(text, rule, 'gates', fields.gates) } };
  if (declaration === Mesh) return { attributes: { primitive: 'box' } };
  if (declaration === Group) return { attributes: { name: namer(text)('Group', 'group1') } };
  if (declaration !== Scatter) return {};

  const source = [...text.declared('Prefab or Mesh').values()].at(-1);
  const { tag, attributes } = source ? instanceOf(source) : { tag: Entity.tag, attributes: {} };
  return { children: [{ tag, attributes: { ...attributes, name: undefined } }] };
}

/** Enough for a ship of a tonne. */
const NUMBERS_BY_UNIT: Record<string, number> = { N: 40_000, 'N·m': 20_000 };

function exampleFor(text: LevelText, rule: Rule, key: string, field: AnyField): Value {
  const word = rule.tag.replace(/Controller$/, '').replace(/^./, (first) => first.toLowerCase());
  switch (field.kind) {
    case 'name':
      return namer(text)(field.of, word);
    case 'reference':
    case 'references':
    case 'entity': {
      const kind = 'of' in field ? field.of : 'Entity';
      const named = [...text.declared(kind)].findLast(
        ([, each]) => kind !== 'Entity' || isEntityElement(each),
      );
      return kind === 'event' ? 'collision' : (named?.[0] ?? '');
    }
    case 'number':
    case 'integer':
    case 'range': {
      const usual = NUMBERS_BY_UNIT[field.unit ?? ''] ?? 10;
      return Math.min(Math.max(usual, field.min ?? (field.above ?? 0) + 1), field.max ?? Infinity);
    }
    case 'expression':
      return field.type === 'flag' ? 'true' : key === 'name' ? firstVariable(text) : '0';
    case 'literal':
      return 0;
    case 'keys':
      return 'W';
    default:
      return field.kind === 'file' ? '' : rule.tag;
  }
}

function firstVariable(text: LevelText): string {
  return [...text.declared('Variable').keys()][0] ?? '';
}
