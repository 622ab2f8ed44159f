/** A level's own file and those that it includes, and the names that they declare. */
import type { Declaration, Place } from '../../../ecs/element';
import { Include } from '../../../level/elements';
import { pathBeside } from '../../../level/files';
import { Grammar } from '../../../level/read/grammar';
import type { Mesh } from '../../../meshes/mesh';
import type { LevelElement } from './element';
import { LevelFile } from './file';

export class LevelText {
  readonly grammar: Grammar;
  /** The level's own first, then the rest as they are included. */
  files: readonly LevelFile[];
  /** Every file met so far. One that is no longer included keeps its unsaved edits. */
  readonly opened = new Map<string, LevelFile>();
  /** Those of the level as it last loaded, which say where a model's nodes stand. */
  meshes: readonly Mesh[] = [];

  private readonly names = new Map<string, Map<string, LevelElement>>();

  constructor(
    readonly declarations: readonly Declaration[],
    path: string,
    bytes: Uint8Array,
  ) {
    this.grammar = new Grammar(declarations);
    this.files = [this.open(path, bytes)];
  }

  get main(): LevelFile {
    return this.files[0];
  }

  /** Of all the files. */
  get elements(): LevelElement[] {
    return this.files.flatMap((file) => file.elements);
  }

  open(path: string, bytes: Uint8Array): LevelFile {
    if (!this.opened.has(path)) this.opened.set(path, new LevelFile(this, path, bytes));
    return this.opened.get(path)!;
  }

  /** Brings `files` up to date with the `<Include>`s. */
  async followIncludes(read: (path: string) => Promise<Uint8Array | undefined>): Promise<void> {
    const files = new Set([this.main]);
    // A set grows while it is walked.
    for (const file of files) {
      for (const include of file.root?.children.filter((child) => child.is(Include)) ?? []) {
        const path = pathBeside(file.path, include.attribute('file')?.value ?? '');
        // The loader says why a file cannot be read.
        const bytes = this.opened.get(path)?.saved.bytes ?? (await read(path).catch(() => {}));
        if (bytes) files.add(this.open(path, bytes));
      }
    }
    this.files = [...files];
    this.forgetNames();
  }

  /** The element at a place in the text as it is now. */
  elementAt(place: Place): LevelElement | undefined {
    const file = this.opened.get(place.file);
    return file?.elementAt(file.offsetOf(place));
  }

  /** The elements that declare a kind of name, such as `Prefab` or `Entity or Group`, by name. */
  declared(kind: string): ReadonlyMap<string, LevelElement> {
    if (!this.names.has(kind)) this.names.set(kind, this.findDeclared(kind.split(' or ')));
    return this.names.get(kind)!;
  }

  forgetNames(): void {
    this.names.clear();
  }

  private findDeclared(kinds: readonly string[]): Map<string, LevelElement> {
    const keysByRule = new Map(
      this.grammar.rules.map((rule) => [
        rule,
        Object.keys(rule.fields).filter((key) => {
          const field = rule.fields[key];
          return field.kind === 'name' && kinds.includes(field.of);
        }),
      ]),
    );
    const found = new Map<string, LevelElement>();
    for (const element of this.elements) {
      for (const key of keysByRule.get(element.rule!) ?? []) {
        const name = element.attribute(key)?.value;
        if (name && !found.has(name)) found.set(name, element);
      }
    }
    return found;
  }
}
