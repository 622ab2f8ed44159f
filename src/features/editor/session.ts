/** A level that is being edited: its text, what that loads as, the selection and the history. */
import { MeshCache } from '../../level/build/mesh-cache';
import type { Diagnostic } from '../../level/diagnostic';
import type { LevelSource, LoadOptions } from '../../level/level';
import { loadLevel } from '../../level/load';
import { Edit, revert } from './gestures/edit';
import { LoadedLevel } from './loaded-level';
import type { LevelElement } from './text/element';
import type { LevelFile, Revision } from './text/file';
import { LevelText } from './text/level-text';

/**
 * `text` comes at once with each change, and `level` when that has loaded or failed to. `disk` is
 * for a save, and for news of the files on disk.
 */
export type SessionEvent = 'text' | 'level' | 'selection' | 'disk';

/** A diagnostic on an element. */
export interface Problem extends Diagnostic {
  /** The field that it is about, if any. */
  readonly key?: string;
}

interface Step {
  readonly label: string;
  readonly revisions: readonly Revision[];
  readonly selection: readonly LevelElement[];
}

export class Session {
  /** The last text that had no errors, as it loaded. Missing if there has been none. */
  loaded?: LoadedLevel;
  /** Of the text as it was last checked. */
  diagnostics: readonly Diagnostic[] = [];
  /** In the order selected. */
  selection: readonly LevelElement[] = [];

  private readonly problems = new Map<LevelElement, Problem[]>();
  private readonly done: Step[] = [];
  private readonly undone: Step[] = [];
  private readonly listeners = new Map<SessionEvent, Set<() => void>>();
  /** What the level reads besides its XML, so that no change has to fetch it again. */
  private readonly assets = new Map<string, Uint8Array | undefined>();
  private loading?: Promise<void>;
  private isStale = false;
  private loadsFrom = 0;

  private constructor(
    readonly text: LevelText,
    private readonly options: LoadOptions,
  ) {}

  /** A level with errors opens too. */
  static async open(path: string, options: LoadOptions): Promise<Session> {
    const bytes = await options.source.read(path);
    if (!bytes) throw new Error(`There is no level ${path}.`);
    const text = new LevelText(options.declarations, path, bytes);
    const session = new Session(text, { meshCache: new MeshCache(), ...options });
    await session.reload();
    return session;
  }

  /** Gives a function that stops listening. */
  on(event: SessionEvent, listener: () => void): () => void {
    if (!this.listeners.has(event)) this.listeners.set(event, new Set());
    this.listeners.get(event)!.add(listener);
    return () => this.listeners.get(event)!.delete(listener);
  }

  emit(event: SessionEvent): void {
    for (const listener of Array.from(this.listeners.get(event) ?? [])) listener();
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === 'error');
  }

  problemsOf(element: LevelElement): readonly Problem[] {
    return this.problems.get(element) ?? [];
  }

  get dirtyFiles(): LevelFile[] {
    return [...this.text.opened.values()].filter((file) => file.isDirty);
  }

  select(elements: Iterable<LevelElement>): void {
    const old = this.selection;
    const selection = [...new Set(elements)].filter((element) => element.exists);
    if (selection.length === old.length && selection.every((each, at) => each === old[at])) return;
    this.selection = selection;
    this.emit('selection');
  }

  // Changes

  /**
   * Makes the gestures one undo step, or with `joins` a part of the last if that has the same label.
   * If one throws, as with a `GestureError`, none has happened.
   */
  change<Result>(label: string, gestures: (edit: Edit) => Result, joins = false): Result {
    const { edit, result } = this.attempt(gestures);
    if (edit.undoing.length === 0) return result;

    const isJoined = joins && this.undone.length === 0 && this.undoLabel === label;
    const { revisions = [], selection = this.selection } = isJoined ? this.done.pop()! : {};
    this.done.push({ label, revisions: [...revisions, ...edit.undoing], selection });
    this.undone.length = 0;
    this.noteChange(this.selection);
    return result;
  }

  /** The bytes that each file of the level would have after the gestures, which are not made. */
  preview(gestures: (edit: Edit) => unknown): Map<string, Uint8Array> {
    const { edit } = this.attempt(gestures);
    const xml = this.text.files.map((file) => [file.path, file.bytes] as const);
    revert(edit.undoing);
    const assets = [...this.assets].flatMap(([path, bytes]) =>
      bytes ? [[path, bytes] as const] : [],
    );
    return new Map([...assets, ...xml]);
  }

  get undoLabel(): string | undefined {
    return this.done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.undone.at(-1)?.label;
  }

  undo(): void {
    this.travel(this.done, this.undone);
  }

  redo(): void {
    this.travel(this.undone, this.done);
  }

  private attempt<Result>(gestures: (edit: Edit) => Result): { edit: Edit; result: Result } {
    const edit = new Edit(this.text);
    try {
      const result = gestures(edit);
      edit.flush();
      return { edit, result };
    } catch (error) {
      revert(edit.undoing);
      throw error;
    }
  }

  private travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ label: step.label, revisions: revert(step.revisions), selection: this.selection });
    this.noteChange(step.selection);
  }

  private noteChange(selection: readonly LevelElement[]): void {
    void this.reload();
    const old = this.selection;
    this.selection = selection.filter((element) => element.exists);
    this.emit('text');
    if (selection !== old || this.selection.length < old.length) this.emit('selection');
  }

  // Loading

  /** Resolves once `loaded` and `diagnostics` are those of the text as it is. */
  async settled(): Promise<void> {
    await this.loading;
  }

  /** While the author types, a large level should not be loaded between one key and the next. */
  delayLoading(milliseconds: number): void {
    this.loadsFrom = performance.now() + milliseconds;
  }

  /** For files that have changed on disk. True if the level had read any as a model, image or sound. */
  forgetAssets(paths: readonly string[]): boolean {
    const forgotten = paths.filter(
      (path) => this.assets.delete(path) && !this.text.opened.has(path),
    );
    if (forgotten.length > 0) void this.reload();
    return forgotten.length > 0;
  }

  /** Reads the unsaved text in place of the files. */
  get source(): LevelSource {
    const { source } = this.options;
    const read = async (path: string): Promise<Uint8Array | undefined> => {
      const file = this.text.opened.get(path);
      if (file) return file.bytes;
      if (!this.assets.has(path)) this.assets.set(path, await source.read(path));
      return this.assets.get(path);
    };
    return { ...source, read };
  }

  private reload(): Promise<void> {
    this.isStale = true;
    return (this.loading ??= this.loadUntilCurrent());
  }

  private async loadUntilCurrent(): Promise<void> {
    try {
      while (this.isStale) {
        // The page can show a change before it is checked, and changes in a row are checked once.
        const wait = Math.max(0, this.loadsFrom - performance.now());
        await new Promise((resume) => setTimeout(resume, wait));
        if (performance.now() < this.loadsFrom) continue;
        this.isStale = false;
        await this.load();
      }
    } finally {
      this.loading = undefined;
    }
  }

  private async load(): Promise<void> {
    const { text, source } = this;
    await text.followIncludes(source.read);
    const { level, diagnostics } = await loadLevel(text.main.path, { ...this.options, source });
    if (this.isStale) return;

    this.diagnostics = diagnostics;
    this.problems.clear();
    for (const diagnostic of diagnostics) this.noteProblem(diagnostic);
    if (level) {
      this.loaded = new LoadedLevel(level, text);
      text.meshes = level.meshes;
    }
    this.emit('level');
  }

  private noteProblem(diagnostic: Diagnostic): void {
    const element = this.text.elementAt(diagnostic);
    if (!element) return;
    const offset = element.file.offsetOf(diagnostic);
    const attribute = element.attributes.find(({ start, end }) => start <= offset && offset < end);
    const key = element.rule?.attributes.get(attribute?.name.toLowerCase() ?? '')?.key;
    this.problems.set(element, [...this.problemsOf(element), { ...diagnostic, key }]);
  }
}
