/** Keeps a session and its files on disk in step, and loses neither's changes. */
import type { Session } from '../session';
import { decode, isSameBytes } from '../text/encoding';
import type { LevelFile } from '../text/file';
import { spliceBetween } from '../text/splice';
import type { Drafts } from './drafts';
import type { EditorApi, ProjectListing } from './protocol';

export class Disk {
  /** Files that have changed on disk under unsaved edits, and what is there now; `null` for nothing. */
  readonly conflicts = new Map<LevelFile, Uint8Array | null>();
  /** Why the last save failed. */
  failure?: string;
  /** True if the browser would not keep the unsaved edits, so closing the page would lose them. */
  isAtRisk = false;

  /** What else the project holds, as of the last `relist`. */
  listing: Omit<ProjectListing, 'id'> = { assets: [], levels: [] };

  /** Saves and news from the disk take turns. */
  private queue: Promise<unknown> = Promise.resolve();
  private savesUnderWay = 0;
  /** Deleted files that the author is not asked about again until the next save. */
  private readonly leftDeleted = new Set<LevelFile>();
  /** What each file's draft holds, once its old one has been looked for. */
  private readonly kept = new Map<LevelFile, { text: string; base: Uint8Array } | undefined>();

  private constructor(
    private readonly session: Session,
    readonly server: EditorApi,
    private readonly drafts?: Drafts,
  ) {}

  /** Puts back the unsaved edits of an earlier page. */
  static async attach(session: Session, server: EditorApi, drafts?: Drafts): Promise<Disk> {
    const disk = new Disk(session, server, drafts);
    session.on('text', () => disk.keepDrafts());
    session.on('level', () => void disk.inTurn(() => disk.restoreDrafts()));
    await disk.inTurn(() => disk.restoreDrafts());
    return disk;
  }

  /** While a save is under way the disk may hold either text, even if the edits have been undone. */
  get isSaved(): boolean {
    return this.savesUnderWay === 0 && this.session.dirtyFiles.length === 0;
  }

  /** The conflict to ask about. A file that the level has dropped matters only if it has edits. */
  get question(): { file: LevelFile; theirs: Uint8Array | null } | undefined {
    const { files } = this.session.text;
    for (const [file, theirs] of this.conflicts) {
      const isLeft = !theirs && this.leftDeleted.has(file);
      if (!isLeft && (file.isDirty || files.includes(file))) return { file, theirs };
    }
    return undefined;
  }

  /** True if all was written. If not, `conflicts` or `failure` says why. */
  save(): Promise<boolean> {
    this.savesUnderWay++;
    this.leftDeleted.clear();
    return this.inTurn(() =>
      this.write(this.session.dirtyFiles).finally(() => this.savesUnderWay--),
    );
  }

  /** Settles a conflict by writing over the version that the author was asked about. */
  keepMine(file: LevelFile): Promise<boolean> {
    const theirs = this.conflicts.get(file);
    return this.inTurn(() => this.write([file], theirs));
  }

  /** Settles a conflict in favour of the disk. Undo brings the edits back. */
  takeTheirs(file: LevelFile): Promise<void> {
    return this.inTurn(async () => {
      const theirs = this.conflicts.get(file);
      if (theirs) this.take(file, theirs);
      else this.leftDeleted.add(file);
    });
  }

  /** Looks at files that may have changed. True if the level has taken anything new from them. */
  refresh(paths: readonly string[]): Promise<boolean> {
    return this.inTurn(async () => {
      const { session } = this;
      let isChanged = session.forgetAssets(paths);
      for (const path of paths) {
        const file = session.text.opened.get(path);
        if (file && this.compare(file, await this.server.read({ path }))) isChanged = true;
      }
      return isChanged;
    });
  }

  /** With no server, the old listing stays. */
  async relist(): Promise<void> {
    this.listing = await this.server.describe({}).catch(() => this.listing);
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work).finally(() => {
      this.keepDrafts();
      this.session.emit('disk');
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async write(files: readonly LevelFile[], over?: Uint8Array | null): Promise<boolean> {
    // The author may go on editing meanwhile, and those edits stay unsaved.
    const writes = files.map(({ path, bytes, saved }) => ({
      path,
      bytes,
      expected: over === undefined ? saved.bytes : over,
    }));
    this.failure = undefined;
    try {
      files.forEach(checkDecoded);
      const changed = files.length > 0 ? await this.server.write({ files: writes }) : [];
      for (const file of files.filter(({ path }) => changed.includes(path))) {
        this.conflicts.set(file, await this.server.read({ path: file.path }));
      }
      if (changed.length > 0) return false;
    } catch (error) {
      this.failure = (error as Error).message;
      return false;
    }
    files.forEach((file, index) => file.noteSaved(writes[index].bytes));
    for (const file of files) this.conflicts.delete(file);
    return true;
  }

  /** True if it took the disk's version. */
  private compare(file: LevelFile, onDisk: Uint8Array | null): boolean {
    this.conflicts.delete(file);
    if (onDisk && isSameBytes(onDisk, file.saved.bytes)) return false;
    if (onDisk && (!file.isDirty || decode(onDisk).text === file.text)) {
      return this.take(file, onDisk);
    }
    this.conflicts.set(file, onDisk);
    return false;
  }

  private take(file: LevelFile, bytes: Uint8Array): boolean {
    this.conflicts.delete(file);
    file.noteSaved(bytes);
    return this.replaceText('Change on disk', file, file.saved.text);
  }

  private replaceText(label: string, file: LevelFile, text: string): boolean {
    if (text === file.text) return false;
    const { from, to, insert } = spliceBetween(file.text, text);
    this.session.change(label, (edit) => edit.splice(file, from, to, insert));
    return true;
  }

  // Drafts

  private async restoreDrafts(): Promise<void> {
    const { session } = this;
    // A draft may include more files, which the map then gains while it is walked.
    for (const file of session.text.opened.values()) {
      if (this.kept.has(file)) continue;
      const draft = await this.drafts?.claim(file.path).catch(() => undefined);
      this.kept.set(file, draft);
      if (!draft || file.isDirty || draft.text === file.text) continue;

      const onDisk = file.saved.bytes;
      if (!isSameBytes(draft.base, onDisk)) this.conflicts.set(file, onDisk);
      file.noteSaved(draft.base);
      this.replaceText('Unsaved edits', file, draft.text);
      await session.settled();
    }
  }

  private keepDrafts(): void {
    for (const [file, old] of this.kept) {
      const draft = file.isDirty ? { text: file.text, base: file.saved.bytes } : undefined;
      if (draft?.text === old?.text && draft?.base === old?.base) continue;
      this.kept.set(file, draft);
      const storing = this.drafts?.keep(file.path, draft) ?? Promise.reject();
      storing.then(
        () => (this.isAtRisk = false),
        () => (this.isAtRisk = true),
      );
    }
  }
}

/** Writing the marks that stand for bytes of another encoding would lose what those were. */
function checkDecoded(file: LevelFile): void {
  const at = file.text.indexOf('\uFFFD');
  if (at < 0) return;
  const { line } = file.placeAt(at);
  throw new Error(`${file.path} was not UTF-8; type the character on line ${line} again`);
}
