/** What can be done to the selection and the files, from a button or a key. */
import { Group } from '../../../level/elements';
import type { Command } from '../commands';
import { deleteElements, duplicate, group, ungroup } from '../gestures';
import { attempt, type PanelHost } from './host';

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
    // Never disabled: a box may have text yet to be written, or a save under way have been undone.
    save: {
      label: 'Save',
      keys: ['Ctrl+S'],
      worksInBoxes: true,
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
