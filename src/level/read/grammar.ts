/** What a level may say, worked out from the declarations. The reader and the schema share it. */
import { isList } from '../../ecs/component';
import type { Declaration } from '../../ecs/element';
import { name, type AnyField, type Fields } from '../../ecs/fields';
import { defaultValues } from '../../ecs/values';
import { LevelSettings } from '../../elements/level';
import { CORE_ELEMENTS } from '../elements';
import { didYouMean, oneOf, quote } from '../wording';

export interface AttributeRule {
  readonly name: string;
  readonly key: string;
  readonly field: AnyField;
  /** For one part of a vector, as in `force.x`. */
  readonly axis?: number;
}

/** One tag. */
export interface Rule {
  readonly tag: string;
  readonly declaration: Declaration;
  readonly fields: Fields;
  readonly defaults: Readonly<Record<string, unknown>>;
  /** By name in lower case. */
  readonly attributes: ReadonlyMap<string, AttributeRule>;
  /** True if its parent may hold only one. */
  readonly once: boolean;
  readonly parents: Set<Rule>;
  readonly children: Set<Rule>;
}

const CONTROLLER_NAME = name({ of: 'controller', doc: 'What entities call it in `controller`.' });

export class Grammar {
  /** The root, the built-in elements, then the rest. */
  readonly rules: readonly Rule[];
  private readonly byTag = new Map<string, Rule>();

  constructor(declarations: readonly Declaration[]) {
    const rows = declarations.flatMap(listsOf);
    const written = declarations.filter((each) => each.type !== 'component' || each.authored);
    this.rules = [...new Set([LevelSettings, ...CORE_ELEMENTS, ...written, ...rows])].map(toRule);

    for (const rule of this.rules) {
      if (this.find(rule.tag)) throw new Error(`the tag ${rule.tag} is declared twice`);
      this.byTag.set(rule.tag.toLowerCase(), rule);
      for (const child of this.rules) {
        if (!holds(rule.declaration, child.declaration)) continue;
        rule.children.add(child);
        child.parents.add(rule);
      }
    }
  }

  get root(): Rule {
    return this.rules[0];
  }

  find(tag: string): Rule | undefined {
    return this.byTag.get(tag.toLowerCase());
  }
}

export function listsOf(declaration: Declaration): Declaration[] {
  return declaration.type === 'controller' ? Object.values(declaration.lists) : [];
}

function holds(parent: Declaration, child: Declaration): boolean {
  if (parent.type !== 'element') return listsOf(parent).includes(child);
  if (child.type === 'component') return child.authored && parent.holds.includes('component');
  if (child.type === 'controller') return parent.holds.includes('level');
  return parent.holds.some((family) => family === child.family || family === child.otherFamily);
}

function toRule(declaration: Declaration): Rule {
  const fields = fieldsOf(declaration);
  const attributes = Object.entries(fields).flatMap(([key, field]) => attributesOf(key, field));
  return {
    tag: declaration.tag,
    declaration,
    fields,
    defaults: defaultValues(fields),
    attributes: new Map(attributes.map((attribute) => [attribute.name.toLowerCase(), attribute])),
    once:
      declaration.type === 'element'
        ? declaration.once
        : declaration.type === 'component' && !isList(declaration),
    parents: new Set(),
    children: new Set(),
  };
}

/** What a level may write on the tag. */
export function fieldsOf(declaration: Declaration): Fields {
  if (declaration.type === 'controller') return { name: CONTROLLER_NAME, ...declaration.fields };
  const isRow = declaration.type === 'component' && isList(declaration);
  return isRow ? declaration.row.fields : declaration.fields;
}

function attributesOf(key: string, field: AnyField): AttributeRule[] {
  const axes = field.kind === 'vector' || field.kind === 'rotation' ? ['x', 'y', 'z'] : [];
  const parts = axes.map((letter, axis) => ({ name: `${key}.${letter}`, key, field, axis }));
  return [{ name: key, key, field }, ...parts];
}

// Messages about a tag or attribute that cannot stand where it does

/** Past this, a message that listed every allowed tag would hide the mistake. */
const MAX_TAGS_LISTED = 8;

/** An attribute that more tags have than this says nothing about which was meant. */
const MAX_OWNERS_LISTED = 3;

const OWN_TAG_HINT =
  'A tag of your own must be exported from a file in src/controllers/ or src/components/, ' +
  'or belong to a feature that src/game.ts lists';

export function misplacedTag(rule: Rule, parent: Rule): string {
  const home =
    rule.parents.size > 0 ? `it belongs in ${listTags(rule.parents)}` : 'it is the root of a file';
  return `<${rule.tag}> cannot stand in <${parent.tag}>; ${home}`;
}

export function unknownTag(tag: string, parent: Rule, grammar: Grammar): string {
  const allowed = [...parent.children].map((child) => child.tag);
  const expected = allowed.length <= MAX_TAGS_LISTED ? oneOf(allowed) || 'no elements' : '';
  const known = [...allowed, ...grammar.rules.map((rule) => rule.tag)];
  const guess = didYouMean(tag, known);
  const advice = guess || (expected && `; <${parent.tag}> holds ${expected}`);

  // All controllers' names end alike, so one of them is near to almost any other.
  const mayBeUsers = !guess || /controller$/i.test(tag);
  const hint = mayBeUsers ? `${guess ? '' : '.'} ${OWN_TAG_HINT}` : '';
  return `unknown element ${quote(tag)}${advice}${hint}`;
}

export function unknownAttribute(name: string, rule: Rule, grammar: Grammar): string {
  const all = grammar.rules.filter(({ attributes }) => attributes.has(name.toLowerCase()));
  // A tag that could stand in the same place is the likeliest to have been meant.
  const kin = all.filter((other) => familyOf(other) && familyOf(other) === familyOf(rule));
  const owners = kin.length > 0 ? kin : all;
  const isTelling = owners.length > 0 && owners.length <= MAX_OWNERS_LISTED;
  const elsewhere = isTelling ? `, which goes on ${listTags(owners)}` : '';

  const known = [...rule.attributes.values()].map((attribute) => attribute.name);
  const expected = `expected ${oneOf(Object.keys(rule.fields)) || 'none'}`;
  const advice = didYouMean(name, known, isTelling ? '' : expected);
  return `<${rule.tag}> has no attribute ${quote(name)}${elsewhere}${advice}`;
}

function familyOf({ declaration }: Rule): string | undefined {
  const isInFamily = declaration.type === 'element' && declaration.family !== 'level';
  return isInFamily ? declaration.family : undefined;
}

function listTags(rules: Iterable<Rule>): string {
  return oneOf([...rules].map(({ tag }) => `<${tag}>`));
}
