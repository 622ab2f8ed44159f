/** What to say about an element that its parent cannot hold. */
import { didYouMean, oneOf, quote } from '../wording';
import type { Grammar, Rule } from './grammar';

/** Past this, a message that listed every allowed tag would hide the mistake. */
const MAX_TAGS_LISTED = 8;

export function misplacedTag(rule: Rule, parent: Rule): string {
  const homes = [...rule.parents].map(({ tag }) => `<${tag}>`);
  const home = homes.length > 0 ? `it belongs in ${oneOf(homes)}` : 'it is the root of a file';
  return `<${rule.tag}> cannot stand in <${parent.tag}>; ${home}`;
}

export function unknownTag(tag: string, parent: Rule, grammar: Grammar): string {
  const allowed = [...parent.children].map((child) => child.tag);
  const expected = allowed.length <= MAX_TAGS_LISTED ? oneOf(allowed) || 'no elements' : '';
  const known = [...allowed, ...grammar.rules.map((rule) => rule.tag)];
  const advice = didYouMean(tag, known, expected && `<${parent.tag}> holds ${expected}`);
  return `unknown element ${quote(tag)}${advice}`;
}
