/** The XML Schema that lets an editor complete and explain a level. */
import { CONTROL_WORDS } from '../../ecs/controls';
import type { Declaration } from '../../ecs/element';
import type { AnyField } from '../../ecs/fields';
import { isRequired } from '../../ecs/values';
import { PhysicsEntity } from '../elements';
import { Grammar, type AttributeRule, type Rule } from '../read/grammar';
import { escapeXml } from '../xml/escape';
import { describeDefault, describeValue } from './reference';

/** With a point or a comma. Limits are left to `driftwing check`, which can read both. */
const NUMBER = String.raw`[+\-−]?(\d+([.,]\d*)?|[.,]\d+)([eE][+\-−]?\d+)?`;
const GAP = '( | ?, ?)';

const PATTERNS: Partial<Record<AnyField['kind'], string>> = {
  number: NUMBER,
  integer: NUMBER,
  range: `${NUMBER}(${GAP}${NUMBER})?`,
  vector: `${NUMBER}(${GAP}${NUMBER}){2}`,
  rotation: `${NUMBER}(${GAP}${NUMBER}){2}`,
  color: '#([0-9a-fA-F]{3}){1,2}',
};

export function generateXsd(declarations: readonly Declaration[]): string {
  const { root, rules } = new Grammar(declarations);
  const patterns = Object.entries(PATTERNS).flatMap(([kind, value]) =>
    element('simpleType', { name: kind }, restriction(element('pattern', { value }))),
  );
  // The union lets an editor offer the names, and still allows lists and numbers.
  const keyNames = element('simpleType', {}, enumeration(CONTROL_WORDS));
  const keys = element('union', { memberTypes: 'xs:token' }, keyNames);

  const schema = element('schema', { 'xmlns:xs': 'http://www.w3.org/2001/XMLSchema' }, [
    ...declareElement(root),
    ...rules.flatMap(complexType),
    ...patterns,
    ...element('simpleType', { name: 'keys' }, keys),
  ]);
  const heading =
    '<!-- Written by `driftwing schema` from the declarations of this game. Do not edit. -->';
  return ['<?xml version="1.0" encoding="UTF-8"?>', heading, ...schema, ''].join('\n');
}

function declareElement({ tag }: Rule): string[] {
  return element('element', { name: tag, type: `${tag}Element` });
}

function complexType(rule: Rule): string[] {
  // An empty sequence stands in for no children; an empty choice would refuse blanks between the tags.
  const children =
    rule.children.size > 0 ? [...rule.children].flatMap(declareElement) : element('sequence', {});
  return element('complexType', { name: `${rule.tag}Element` }, [
    ...annotation(rule.declaration.doc),
    ...element('choice', { minOccurs: '0', maxOccurs: 'unbounded' }, children),
    ...[...rule.attributes.values()].flatMap((each) => attribute(each, rule)),
  ]);
}

function attribute({ name, key, field, axis }: AttributeRule, rule: Rule): string[] {
  if (axis !== undefined) {
    return element('attribute', { name, type: 'number' }, annotation(`One part of \`${key}\`.`));
  }

  const fallback = describeDefault(field);
  const ending = isRequired(field) ? 'required' : `default: ${fallback}`;
  const doc = annotation(`${field.doc} (${describeValue(field)}; ${ending})`);
  const use = isRequired(field) && !mayInherit(rule) ? 'required' : undefined;
  if (field.kind !== 'choice') return element('attribute', { name, type: typeOf(field), use }, doc);

  const options = element('simpleType', {}, enumeration(field.options));
  return element('attribute', { name, use }, [...doc, ...options]);
}

/** A prefab can supply what these leave out. */
function mayInherit({ declaration, once }: Rule): boolean {
  return declaration === PhysicsEntity || (declaration.type === 'component' && once);
}

function typeOf({ kind }: AnyField): string {
  if (kind === 'flag') return 'xs:boolean';
  return kind === 'keys' || kind in PATTERNS ? kind : 'xs:string';
}

function enumeration(words: readonly string[]): string[] {
  return restriction(words.flatMap((value) => element('enumeration', { value })));
}

function restriction(facets: string[]): string[] {
  return element('restriction', { base: 'xs:token' }, facets);
}

function annotation(text: string): string[] {
  return [`<xs:annotation><xs:documentation>${escapeXml(text)}</xs:documentation></xs:annotation>`];
}

/** The lines of one element of the schema, round those of its children. */
function element(
  tag: string,
  attributes: Record<string, string | undefined>,
  children: string[] = [],
): string[] {
  const written = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escapeXml(value)}"`,
  );
  const opening = `<xs:${tag}${written.join('')}`;
  if (children.length === 0) return [`${opening}/>`];
  return [`${opening}>`, ...children.map((line) => `  ${line}`), `</xs:${tag}>`];
}
