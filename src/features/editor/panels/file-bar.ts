/** Save, undo and redo, the state of the files, and the question when one has changed on disk. */
import { button, element, setText } from '../../../ui/dom';
import type { Command } from '../commands';
import { describeChord } from '../keys';
import type { LevelFile } from '../text/file';
import type { Commands } from './commands';
import type { Panel, PanelHost } from './host';

/** Buttons that follow the session, and so are enabled only while they can do something. */
export function commandButtons(
  { session }: PanelHost,
  commands: readonly Command[],
): HTMLElement[] {
  const buttons = commands.map(({ label, keys, run }) =>
    Object.assign(button('', run, label), { title: describeChord(keys[0]) }),
  );
  const refresh = (): void =>
    buttons.forEach((each, index) => (each.disabled = commands[index].isEnabled?.() === false));
  for (const event of ['text', 'selection'] as const) session.on(event, refresh);
  refresh();
  return buttons;
}

export class FileBar implements Panel {
  readonly element = element('div', 'editor-panel file-bar');

  private readonly status = element('span', 'file-status');
  private readonly question = element('div', 'editor-panel conflict panel');
  private asked?: { readonly file: LevelFile; readonly theirs: Uint8Array | null };

  constructor(
    private readonly host: PanelHost,
    { save, undo, redo }: Commands,
  ) {
    this.status.role = 'status';
    Object.assign(this.question, { role: 'alertdialog', ariaLabel: 'Changed on disk' });
    this.element.append(...commandButtons(host, [save, undo, redo]), this.status);
    // Over the panels, and over a test flight too.
    document.body.append(this.question);
    for (const event of ['text', 'level', 'disk'] as const)
      host.session.on(event, () => this.refresh());
    this.refresh();
  }

  private refresh(): void {
    const { session, disk } = this.host;
    const dirty = session.dirtyFiles.map(({ path }) => path.split('/').at(-1));
    const failure = dirty.length > 0 && disk.failure;
    const unsaved = dirty.length > 0 ? `Unsaved: ${dirty.join(', ')}` : 'Saving…';
    const state = disk.isSaved ? 'Saved' : unsaved;
    setText(this.status, failure ? `Not saved: ${failure}` : state);
    this.status.title = this.status.textContent;
    this.status.dataset.state = failure ? 'failed' : disk.isSaved ? 'saved' : 'dirty';

    const { question } = disk;
    const isAsked = question?.file === this.asked?.file && question?.theirs === this.asked?.theirs;
    this.question.hidden = !question;
    if (question && !isAsked) this.ask(question.file, question.theirs);
  }

  private ask(file: LevelFile, theirs: Uint8Array | null): void {
    const { disk } = this.host;
    this.asked = { file, theirs };
    const keepMine = async (): Promise<void> => {
      // A save that this conflict held up may have had more files.
      if (await disk.keepMine(file)) await disk.save();
    };
    const news = theirs
      ? 'has changed on disk, and you have unsaved edits to it.'
      : 'is no longer on disk.';
    this.question.replaceChildren(
      element('p', '', element('b', '', file.path), ` ${news}`),
      element(
        'div',
        'buttons',
        button('', () => void keepMine(), theirs ? 'Overwrite it with mine' : 'Write it again'),
        button('', () => void disk.takeTheirs(file), theirs ? "Take the disk's" : 'Leave it'),
      ),
      theirs ? element('p', 'hint', "After taking the disk's, Undo brings yours back.") : '',
    );
  }
}
