/** What the panels need of the editor round them, and what they all use. */
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Disk } from '../disk/disk';
import { GestureError, type Edit } from '../gestures';
import type { Session } from '../session';
import type { LevelElement } from '../text/element';

export interface PanelHost {
  readonly session: Session;
  readonly disk: Disk;
  notify(text: string): void;
  /** Where in the world a new thing should go. */
  placement(): ReadonlyVec3;
  /** Brings the selection into view. */
  frameSelection(): void;
}

export interface Panel {
  readonly element: HTMLElement;
}

/** Makes a change, and selects the elements that it gives. If it cannot be made, the author is told why. */
export function attempt(
  { session, notify }: PanelHost,
  label: string,
  gestures: (edit: Edit) => LevelElement[] | void,
): void {
  try {
    const made = session.change(label, gestures);
    if (made) session.select(made);
  } catch (error) {
    if (!(error instanceof GestureError)) throw error;
    notify(error.message);
  }
}
