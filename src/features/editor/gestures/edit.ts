/** Gathers the splices of one gesture, which become one undo step. */
import type { LevelElement } from '../text/element';
import type { LevelFile, Revision } from '../text/file';
import type { LevelText } from '../text/level-text';
import type { Splice } from '../text/splice';

/** Thrown by a gesture that cannot be made. Nothing has changed, and the message is for the author. */
export class GestureError extends Error {}

export class Edit {
  /** What takes the flushed splices back, the earliest first. */
  readonly undoing: Revision[] = [];

  private readonly pending = new Map<LevelFile, Splice[]>();
  private readonly touched = new Set<LevelElement>();

  constructor(readonly text: LevelText) {}

  /** The offsets are those of the text as it was last flushed. */
  splice(file: LevelFile, from: number, to: number, insert = ''): void {
    if (file.text.slice(from, to) === insert) return;
    if (!this.pending.has(file)) this.pending.set(file, []);
    this.pending.get(file)!.push({ from, to, insert });
  }

  /** Call it before changing a start tag, so that two changes to one element cannot overlap. */
  touch(element: LevelElement): void {
    if (!element.exists) throw new GestureError(`That <${element.tag}> has been deleted.`);
    if (this.touched.has(element)) this.flush();
    this.touched.add(element);
  }

  /** Applies the splices so far, so that elements show them. It scans each changed file once. */
  flush(): void {
    for (const [file, splices] of this.pending) {
      this.undoing.push(file.apply(splices.sort((a, b) => a.from - b.from || a.to - b.to)));
      this.pending.delete(file);
    }
    this.touched.clear();
  }
}

/** Applies the revisions, the last first. Gives those that take them back in the same way. */
export function revert(revisions: readonly Revision[]): Revision[] {
  return revisions.toReversed().map(({ file, splices, elements }) => file.apply(splices, elements));
}

/** For a gesture that must know where an element ends. */
export function checkClosed({ isClosed, tag, file, start }: LevelElement): void {
  if (isClosed) return;
  throw new GestureError(`First close the <${tag}> on line ${file.placeAt(start).line}.`);
}
