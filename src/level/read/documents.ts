/** Fetches a level's file, the files that it includes, and the assets that they name. */
import { normalize } from 'pathe';
import type { Place } from '../../ecs/element';
import { LEVEL_FORMAT } from '../../elements/level';
import { Refusal, type Problems } from '../diagnostic';
import { Include } from '../elements';
import { pathBeside, type LevelFiles } from '../files';
import { MAX_XML_MEGABYTES } from '../limits';
import { causeOf } from '../wording';
import { attributeOf, parseXml, type XmlElement } from '../xml/parse';
import { SourceText } from '../xml/source-text';
import type { Grammar } from './grammar';

export class Documents {
  /** The `<level>` of each file, the level's own first. */
  readonly roots: XmlElement[] = [];
  /** The children of them all, with those of an included file after its `<Include>`. */
  readonly contents: XmlElement[] = [];
  readonly leftHandedFiles = new Set<string>();
  /** False if a file is missing or broken, and may have declared any name. */
  isComplete = true;

  /** For each file met, whether it is still being read. */
  private readonly isOpen = new Map<string, boolean>();
  private bytesLeft = MAX_XML_MEGABYTES * 1024 * 1024;
  private readonly tally = { elements: 0 };

  constructor(
    private readonly grammar: Grammar,
    private readonly files: LevelFiles,
    private readonly problems: Problems,
  ) {}

  /** `from` is what to blame if the file cannot be read. */
  async add(path: string, from: Place): Promise<void> {
    this.isOpen.set(normalize(path), true);
    const root = await this.parse(path, from);
    if (root) this.roots.push(root);
    else this.isComplete = false;

    for (const element of root?.children ?? []) {
      this.contents.push(element);
      if (this.grammar.find(element.tag)?.declaration === Include) await this.include(element);
      else for (const name of this.assetsIn(element)) await this.files.preloadAsset(name, path);
    }
    this.isOpen.set(normalize(path), false);
  }

  private async include(element: XmlElement): Promise<void> {
    const file = attributeOf(element, 'file');
    if (!file?.value) {
      this.isComplete = false;
      return;
    }

    const path = pathBeside(element.place.file, file.value);
    if (!this.isOpen.has(path)) await this.add(path, file.place);
    else if (this.isOpen.get(path)) {
      this.problems.error(file.place, `including "${file.value}" here makes a cycle`);
    }
  }

  private async parse(path: string, from: Place): Promise<XmlElement | undefined> {
    const bytes = await this.read(path, from);
    if (!bytes) return undefined;

    this.bytesLeft -= bytes.length;
    if (this.bytesLeft < 0) {
      throw new Refusal(from, `the level is over the limit of ${MAX_XML_MEGABYTES} MB of XML`);
    }

    const source = new SourceText(path, bytes);
    this.problems.sources.set(path, source);
    try {
      return this.checkRoot(parseXml(source, this.problems, this.tally));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problems.refuse(error);
      return undefined;
    }
  }

  private async read(path: string, from: Place): Promise<Uint8Array | undefined> {
    let cause = 'there is no such file';
    try {
      const bytes = await this.files.read(path);
      if (bytes) return bytes;
    } catch (error) {
      cause = causeOf(error);
    }
    this.problems.error(from, `cannot read "${path}": ${cause}`);
    return undefined;
  }

  /** Looks at the attributes that decide how the rest of the file is read. */
  private checkRoot(root: XmlElement): XmlElement {
    if (this.grammar.find(root.tag) !== this.grammar.root) {
      throw new Refusal(root.place, `the outermost element must be <level>, not <${root.tag}>`);
    }
    const format = attributeOf(root, 'format');
    if (format && Number(format.value) > LEVEL_FORMAT) {
      const message = `format ${format.value} is newer than this version, which reads format ${LEVEL_FORMAT}`;
      throw new Refusal(format.place, message);
    }
    if (attributeOf(root, 'handedness')?.value.toLowerCase() === 'left') {
      this.leftHandedFiles.add(root.place.file);
    }
    return root;
  }

  private *assetsIn(element: XmlElement): Iterable<string> {
    const known = this.grammar.find(element.tag)?.attributes;
    for (const { name, value } of element.attributes) {
      if (value && known?.get(name.toLowerCase())?.field.kind === 'file') yield value;
    }
    for (const child of element.children) yield* this.assetsIn(child);
  }
}
