/** Turns text into a tree in which every element and attribute knows its place. */
import { EntityDecoder } from '@nodable/entities';
import { parseXml as parseStrictly, XmlError } from '@rgrove/parse-xml';
import { XMLParser } from 'fast-xml-parser';
import type { Place } from '../../ecs/element';
import { Refusal, type Problems } from '../diagnostic';
import { MAX_DEPTH, MAX_ELEMENTS } from '../limits';
import { quote } from '../wording';
import { marksIn, matchAt, withoutMarks, type Mark } from './markup';
import type { SourceText } from './source-text';

export interface XmlAttribute {
  readonly name: string;
  readonly value: string;
  readonly place: Place;
}

export interface XmlElement {
  readonly tag: string;
  readonly place: Place;
  readonly attributes: readonly XmlAttribute[];
  readonly children: readonly XmlElement[];
}

/** fast-xml-parser's node: its children under its tag, its attributes, and its offsets. */
type ParsedNode = Record<string, ParsedNode[]> & {
  ':@'?: Record<string, string>;
  [offsets: symbol]: { startIndex: number; endIndex: number } | undefined;
};

const OFFSETS = XMLParser.getMetaDataSymbol() as symbol;

/** The parser refuses keys such as `constructor`, so every tag and attribute gets a prefix. */
const PREFIX = '@_';

const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: PREFIX,
  transformTagName: (tag) => (tag.startsWith(PREFIX) ? tag : PREFIX + tag),
  parseTagValue: false,
  entityDecoder: new EntityDecoder({ numericAllowed: true }),
  jPath: false,
});

// The parser has no offsets for attributes or text. These find them in XML known to be well formed.
const TAG = /<([^\s/>]+)/y;
const ATTRIBUTE = /(\s+)([^\s=/>]+)\s*=\s*(?:"[^"]*"|'[^']*')/y;
const FILLER = /\s+|<!--[^]*?-->|<\?[^]*?\?>|<!\[CDATA\[\s*\]\]>/y;
const STRAY_TEXT = /(?:<!\[CDATA\[|[^<])[^<\n]*/y;

/** Throws a `Refusal` if the text is not XML. */
export function parseXml(
  source: SourceText,
  problems: Problems,
  tally: Tally = { elements: 0 },
): XmlElement {
  checkText(source);
  const marks = checkMarkup(source, tally);
  const without = (...kinds: Mark['kind'][]): string =>
    withoutMarks(
      source.text,
      marks.filter(({ kind }) => kinds.includes(kind)),
    );

  // Each parser is kept from what it misreads: a `]>` in the one case, and quotes in the other.
  checkWellFormed(without('subset'), source);
  const root = (parser.parse(without('instruction', 'doctype')) as ParsedNode[]).find(isElement)!;
  return toElement(root, source, problems);
}

/** The value of an attribute, whatever its letter case. */
export function attributeOf(element: XmlElement, name: string): XmlAttribute | undefined {
  return element.attributes.find((attribute) => attribute.name.toLowerCase() === name);
}

const decoder = new EntityDecoder({ numericAllowed: true });

/** Where a character of an attribute's value was written. `offset` counts in the decoded, trimmed value. */
export function placeInValue(source: SourceText, attribute: Place, offset: number): Place {
  const opening = matchAt(/[^"']*(["'])/y, source.text, source.offsetOf(attribute))!;
  let at = opening.index + opening[0].length;
  for (let passed = 0; source.text[at] !== opening[1];) {
    const [written] = matchAt(/&[^;]+;|[^]/y, source.text, at)!;
    const meant: string = written.length > 1 ? decoder.decode(written) : written;
    if (passed > 0 || meant.trim()) passed += meant.length;
    if (passed > offset) break;
    at += written.length;
  }
  return source.placeAt(at);
}

function isElement(node: ParsedNode): boolean {
  return node[OFFSETS] !== undefined;
}

function toElement(node: ParsedNode, source: SourceText, problems: Problems): XmlElement {
  const { startIndex } = node[OFFSETS]!;
  const [opening, tag] = matchAt(TAG, source.text, startIndex)!;

  const attributes: XmlAttribute[] = [];
  let offset = startIndex + opening.length;
  for (let match; (match = matchAt(ATTRIBUTE, source.text, offset)); offset += match[0].length) {
    const [, space, name] = match;
    const value = node[':@']![PREFIX + name].trim();
    attributes.push({ name, value, place: source.placeAt(offset + space.length) });
  }

  const tagEnd = source.text.indexOf('>', offset);
  if (source.text[tagEnd - 1] !== '/') reportStrayText(source, tagEnd + 1, problems);
  const children = node[PREFIX + tag].filter(isElement).map((child) => {
    reportStrayText(source, child[OFFSETS]!.endIndex, problems);
    return toElement(child, source, problems);
  });
  return { tag, place: source.placeAt(startIndex), attributes, children };
}

function reportStrayText(source: SourceText, offset: number, problems: Problems): void {
  while (matchAt(FILLER, source.text, offset)) offset = FILLER.lastIndex;
  const stray = matchAt(STRAY_TEXT, source.text, offset)?.[0].trim();
  if (!stray) return;
  const message = `stray text ${quote(stray)}; values go in attributes, and comments in <!-- -->`;
  problems.error(source.placeAt(offset), message);
}

// Well-formedness. fast-xml-parser would read text that is not XML anyway, and get it wrong.

/** What decoding leaves of other encodings: NULs of UTF-16 with no mark, or replacement marks. */
const UNDECODED = /[\0\uFFFD]/; // oxlint-disable-line no-control-regex

const TOO_MANY_ELEMENTS =
  `the level is over the limit of ${MAX_ELEMENTS.toLocaleString('en')} elements; ` +
  'use <Scatter> for large numbers of entities';

/** Counts over all the files of a level. */
export interface Tally {
  elements: number;
}

function checkText(source: SourceText): void {
  const { text } = source;
  if (!text.trim()) {
    throw new Refusal(source.placeAt(0), 'the file is empty; a level starts with <level>');
  }

  const undecoded = text.search(UNDECODED);
  if (undecoded >= 0) {
    throw new Refusal(source.placeAt(undecoded), 'this is not UTF-8 text; save the file as UTF-8');
  }
}

/** Runs before the parsers, which would run out of stack or memory. Gives all marks but tags. */
function checkMarkup(source: SourceText, tally: Tally): Mark[] {
  const others: Mark[] = [];
  let depth = 0;
  let { elements } = tally;
  for (const mark of marksIn(source.text)) {
    const refuse = (message: string): never => {
      throw new Refusal(source.placeAt(mark.start), message);
    };
    if (mark.kind === 'entity') refuse('a DOCTYPE may not declare entities; use <Prefab>');
    else if (mark.kind === 'close') depth--;
    else if (mark.kind !== 'open') others.push(mark);
    else if (++depth > MAX_DEPTH)
      refuse(`elements are nested deeper than the limit of ${MAX_DEPTH}`);
    else if (++elements > MAX_ELEMENTS) refuse(TOO_MANY_ELEMENTS);
  }
  tally.elements = elements;
  return others;
}

/** `text` is the source's, with parts blanked out. */
function checkWellFormed(text: string, source: SourceText): void {
  try {
    parseStrictly(text);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw explain(error, offsetOfCodePoint(text, error.pos), source);
  }
}

function explain(error: XmlError, offset: number, source: SourceText): Refusal {
  const cause = error.message.slice(0, error.message.search(/ \(line \d+, column \d+\)\n/));

  // The parser stops after a repeated attribute, but the caret belongs on its name.
  const repeated = /^Duplicate attribute: (.*)/.exec(cause)?.[1];
  if (repeated) {
    const valueStart = source.text.lastIndexOf(source.text[offset - 1], offset - 2);
    const place = source.placeAt(source.text.lastIndexOf(repeated, valueStart));
    return new Refusal(place, `${repeated} is given twice`);
  }

  // The parser notices at the next end tag, which may be far below.
  const unclosed = /^Missing end tag for element (.*)/.exec(cause)?.[1];
  if (unclosed) {
    const { line } = source.placeAt(innermostOpenAt(source, offset));
    const remedy = `close it with </${unclosed}>, or with /> if it holds nothing`;
    const message = `missing end tag for the <${unclosed}> on line ${line}; ${remedy}`;
    return new Refusal(source.placeAt(offset), message);
  }

  if (source.text.startsWith('&&', offset - 2)) {
    return new Refusal(
      source.placeAt(offset - 2),
      'XML does not allow a bare &; in an expression write and, and in text &amp;',
    );
  }

  const hint = HINTS.find(([pattern]) => pattern.test(cause))?.[1];
  const message = cause.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
  return new Refusal(source.placeAt(offset), hint ? `${message}; ${hint}` : message);
}

const HINTS: [cause: RegExp, hint: string][] = [
  [/^Root element is missing/, 'a level starts with <level>'],
  [/^XML declaration/, 'nothing may stand before it, not even a blank line'],
  [/^Attribute value expected/, 'write name="value", with straight quotes'],
  [/^Unclosed start tag/, 'look for a missing quote, space or >'],
  [/^Extra content/, 'a file holds one <level> and nothing after it'],
  [/^Unescaped `<`/, 'write < as &lt;, or look for a missing quote before it'],
  [/^Unterminated reference/, 'write & as &amp;'],
];

/** Where the innermost element that is still open at an offset starts. */
function innermostOpenAt({ text }: SourceText, offset: number): number {
  const open: number[] = [];
  for (const { kind, start } of marksIn(text.slice(0, offset))) {
    if (kind === 'open') open.push(start);
    if (kind === 'close') open.pop();
  }
  return open.at(-1) ?? offset;
}

function offsetOfCodePoint(text: string, count: number): number {
  let offset = 0;
  for (let i = 0; i < count; i++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset;
}
