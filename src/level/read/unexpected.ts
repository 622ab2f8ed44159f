/** What to say about a tag or attribute that cannot stand where it does. */
import { didYouMean, oneOf, quote } from '../wording';
import type { Grammar, Rule } from './grammar';

/** Past this, a message that listed every allowed tag would hide the mistake. */
const MAX_TAGS_LISTED = 8;

/** An attribute that more tags have than this says nothing about which was meant. */
const MAX_OWNERS_LISTED = 3;

export function misplacedTag(rule: Rule, parent: Rule): string {
  const home =
    rule.parents.size > 0 ? `it belongs in ${listTags(rule.parents)}` : 'it is the root of a file';
  return `<${rule.tag}> cannot stand in <${parent.tag}>; ${home}`;
}

export function unknownTag(tag: string, parent: Rule, grammar: Grammar): string {
  const allowed = [...parent.children].map((child) => child.tag);
  const expected = allowed.length <= MAX_TAGS_LISTED ? oneOf(allowed) || 'no elements' : '';
  const known = [...allowed, ...grammar.rules.map((rule) => rule.tag)];
  const advice = didYouMean(tag, known, expected && `<${parent.tag}> holds ${expected}`);
  return `unknown element ${quote(tag)}${advice}`;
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
