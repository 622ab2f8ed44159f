/** Turns text into a tree in which every element and attribute knows its place. */
import { EntityDecoder } from '@nodable/entities';
import { XMLParser } from 'fast-xml-parser';
import type { Place } from '../../ecs/element';
import type { Problems } from '../problems';
import { quote } from '../wording';
import type { SourceText } from './source-text';
import { checkWellFormed } from './well-formed';
import type { Tally } from './well-formed';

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
  ignorePiTags: true,
  attributeNamePrefix: PREFIX,
  transformTagName: (tag) => (tag.startsWith(PREFIX) ? tag : PREFIX + tag),
  parseTagValue: false,
  entityDecoder: new EntityDecoder({ numericAllowed: true }),
  jPath: false,
});

// The parser has no offsets for attributes or text. These find them in XML known to be well formed.
const TAG = /<([^\s/>]+)/y;
const ATTRIBUTE = /(\s+)([^\s=/>]+)\s*=\s*(?:"[^"]*"|'[^']*')/y;
const FILLER = /\s+|<!--[^]*?-->|<\?[^]*?\?>/y;
const STRAY_TEXT = /(?:<!\[CDATA\[|[^<])[^<\n]*/y;

/** Throws a `Refusal` if the text is not XML. */
export function parseXml(
  source: SourceText,
  problems: Problems,
  tally: Tally = { elements: 0 },
): XmlElement {
  checkWellFormed(source, tally);
  const root = (parser.parse(source.text) as ParsedNode[]).find(isElement)!;
  return toElement(root, source, problems);
}

/** The value of an attribute, whatever its letter case. */
export function attributeOf(element: XmlElement, name: string): XmlAttribute | undefined {
  return element.attributes.find((attribute) => attribute.name.toLowerCase() === name);
}

function isElement(node: ParsedNode): boolean {
  return node[OFFSETS] !== undefined;
}

function toElement(node: ParsedNode, source: SourceText, problems: Problems): XmlElement {
  const { startIndex } = node[OFFSETS]!;
  const [opening, tag] = matchAt(TAG, source, startIndex)!;

  const attributes: XmlAttribute[] = [];
  let offset = startIndex + opening.length;
  for (let match; (match = matchAt(ATTRIBUTE, source, offset)); offset += match[0].length) {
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
  while (matchAt(FILLER, source, offset)) offset = FILLER.lastIndex;
  const stray = matchAt(STRAY_TEXT, source, offset)?.[0].trim();
  if (!stray) return;
  const message = `stray text ${quote(stray)}; values go in attributes, and comments in <!-- -->`;
  problems.error(source.placeAt(offset), message);
}

function matchAt(pattern: RegExp, source: SourceText, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source.text);
}
