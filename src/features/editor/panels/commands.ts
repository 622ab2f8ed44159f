/** What can be done to the selection and the files, from a button or a key. */
import { Group } from '../../../level/elements';
import { deleteElements, duplicate, group, ungroup } from '../gestures';
import { attempt, type PanelHost } from './host';

export interface Command {
  readonly label: string;
  /** `Ctrl` stands for Cmd too. */
  readonly keys: readonly string[];
  /** True if its keys also work while the author types in a box. */
  readonly worksInBoxes?: boolean;
  isEnabled(): boolean;
  run(): void;
}

export type Commands = Record<
  'save' | 'undo' | 'redo' | 'duplicate' | 'delete' | 'group' | 'ungroup',
  Command
>;

export function createCommands(host: PanelHost): Commands {
  const { session, disk } = host;
  const hasSelection = (): boolean => session.selection.some(({ parent }) => parent);
  const onSelection = (
    label: string,
    keys: string[],
    gestures: Parameters<typeof attempt>[2],
    isEnabled = hasSelection,
  ): Command => ({ label, keys, isEnabled, run: () => attempt(host, label, gestures) });

  return {
    save: {
      label: 'Save',
      keys: ['Ctrl+S'],
      worksInBoxes: true,
      // There may be text in a box yet to be written, or a save under way that has been undone.
      isEnabled: () => true,
      async run() {
        if (!(await disk.save()) && disk.failure) host.notify(`Not saved: ${disk.failure}.`);
      },
    },
    undo: {
      label: 'Undo',
      keys: ['Ctrl+Z'],
      worksInBoxes: true,
      isEnabled: () => session.undoLabel !== undefined,
      run: () => session.undo(),
    },
    redo: {
      label: 'Redo',
      keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
      worksInBoxes: true,
      isEnabled: () => session.redoLabel !== undefined,
      run: () => session.redo(),
    },
    duplicate: onSelection('Duplicate', ['Ctrl+D'], (edit) => duplicate(edit, session.selection)),
    delete: onSelection('Delete', ['Delete', 'Backspace'], (edit) =>
      deleteElements(edit, session.selection),
    ),
    group: onSelection('Group', ['Ctrl+G'], (edit) => [group(edit, session.selection)]),
    ungroup: onSelection(
      'Ungroup',
      ['Ctrl+Shift+G'],
      (edit) =>
        session.selection.filter((each) => each.is(Group)).flatMap((each) => ungroup(edit, each)),
      () => session.selection.some((each) => each.is(Group)),
    ),
  };
}
