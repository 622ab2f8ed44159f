/** The XML itself. It shares the session's history, and its cursor and the selection follow each other. */
import { autocompletion, type CompletionContext } from '@codemirror/autocomplete';
import type { CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { xml, xmlLanguage } from '@codemirror/lang-xml';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Text, type Transaction } from '@codemirror/state';
import { Decoration, drawSelection, EditorView, highlightActiveLine } from '@codemirror/view';
import { keymap, lineNumbers } from '@codemirror/view';
import { basename } from 'pathe';
import type { Place } from '../../../ecs/element';
import { button, element } from '../../../ui/dom';
import { indentUnit as indentUnitOf, lineEndNear } from '../gestures/layout';
import type { LevelFile } from '../text/file';
import { spliceBetween } from '../text/splice';
import { completionsAt } from './completion';
import type { Panel, PanelHost } from './host';
import { textStyle } from './text-style';

/** A longer pause in typing starts a new undo step. */
const PAUSE_MILLISECONDS = 800;

/** After a pause this long, the level is checked and shown. */
const CHECK_MILLISECONDS = 300;

const MAX_MARKED = 200;
const MAX_PROBLEMS_LISTED = 50;
const SELECTED = Decoration.mark({ class: 'cm-selected-element' });

export class TextPane implements Panel {
  readonly element = element('section', 'editor-panel text-pane');

  private readonly tabs = element('div', 'tabs');
  private readonly problems = element('div', 'problem-list');
  private readonly view: EditorView;
  private readonly marks = new Compartment();
  private file: LevelFile;
  /** True while the session is told of what happened here, so that it is not done over again. */
  private isTelling = false;
  private typedAt = -Infinity;

  constructor(private readonly host: PanelHost) {
    const { session } = host;
    this.file = session.text.main;
    this.view = new EditorView({
      state: this.createState(),
      dispatchTransactions: (transactions) => this.dispatch(transactions),
    });
    Object.assign(this.tabs, { role: 'tablist', ariaLabel: 'Files' });
    this.element.append(this.tabs, element('div', 'text', this.view.dom), this.problems);

    session.on('text', () => this.followText());
    session.on('selection', () => this.followSelection());
    session.on('level', () => this.showProblems());
    session.on('disk', () => this.drawTabs());
    this.showProblems();
    this.followSelection();
  }

  /** Puts the cursor there. */
  reveal(place: Place): void {
    this.show(this.host.session.text.opened.get(place.file) ?? this.file);
    const anchor = positionOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true, userEvent: 'select' });
    this.view.focus();
  }

  private createState(): EditorState {
    const { file } = this;
    return EditorState.create({
      doc: file.text,
      extensions: [
        xml(),
        xmlLanguage.data.of({
          autocomplete: (context: CompletionContext) => this.complete(context),
        }),
        autocompletion(),
        keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
        indentUnit.of(/^(?: +|\t+)$/.exec(indentUnitOf(file))?.[0] ?? '  '),
        EditorView.contentAttributes.of({ 'aria-label': `Text of ${basename(file.path)}` }),
        this.marks.of([]),
        [indentOnInput(), bracketMatching(), drawSelection(), highlightActiveLine()],
        [lintGutter(), lineNumbers(), textStyle],
      ],
    });
  }

  private show(file: LevelFile): void {
    if (file === this.file) return;
    this.file = file;
    this.view.setState(this.createState());
    this.showProblems();
    this.markSelection();
  }

  // CodeMirror counts any line end as one character, so lines and columns are what the two share.

  private offsetOf(doc: Text, position: number): number {
    const { number, from } = doc.lineAt(position);
    return this.file.offsetOf({ line: number, column: position - from + 1 });
  }

  private positionOf(offset: number): number {
    return positionOf(this.view.state.doc, this.file.placeAt(offset));
  }

  // From the pane to the session

  private dispatch(transactions: readonly Transaction[]): void {
    this.view.update(transactions);
    for (const transaction of transactions) {
      if (transaction.isUserEvent(FROM_SESSION)) continue;
      const isMoved = transaction.selection !== undefined && transaction.isUserEvent('select');
      if (isMoved) this.typedAt = -Infinity;
      if (!transaction.docChanged && !isMoved) continue;

      this.isTelling = true;
      try {
        if (transaction.docChanged) this.tellChange(transaction);
        this.tellCursor(transaction.state);
      } finally {
        this.isTelling = false;
      }
    }
    if (transactions.some(({ docChanged }) => docChanged)) this.markSelection();
  }

  private tellChange({ changes, startState }: Transaction): void {
    const { file } = this;
    const joins = performance.now() - this.typedAt < PAUSE_MILLISECONDS;
    this.typedAt = performance.now();
    this.host.session.delayLoading(CHECK_MILLISECONDS);
    this.host.session.change(
      'Typing',
      (edit) =>
        changes.iterChanges((start, end, _start, _end, lines) => {
          const [from, to] = [start, end].map((position) =>
            this.offsetOf(startState.doc, position),
          );
          edit.splice(file, from, to, lines.sliceString(0, lines.length, lineEndNear(file, to)));
        }),
      joins,
    );
  }

  private tellCursor({ doc, selection }: EditorState): void {
    const { file } = this;
    const { head } = selection.main;
    const line = doc.lineAt(head);
    // In a line's indentation, the element that starts the line is meant.
    const position = Math.max(head, line.from + line.text.search(/\S|$/));
    const under = file.elementAt(this.offsetOf(doc, position));
    this.host.session.select(under ? [under] : []);
  }

  private complete({ state, pos }: CompletionContext): CompletionResult | null {
    const found = completionsAt(this.host, this.file, this.offsetOf(state.doc, pos));
    return found ? { from: pos - found.typed, options: found.options } : null;
  }

  // From the session to the pane

  private followText(): void {
    this.drawTabs();
    const { view } = this;
    const [old, text] = [view.state.doc.toString(), this.file.text.replace(/\r\n?/g, '\n')];
    if (old === text) return;
    const changes = spliceBetween(old, text);
    const cursor = view.hasFocus && {
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: true,
    };
    view.dispatch({ changes, ...cursor, userEvent: FROM_SESSION });
  }

  private followSelection(): void {
    const { view } = this;
    const selected = this.host.session.selection.at(-1);
    if (selected && !this.isTelling && !view.hasFocus) {
      this.show(selected.file);
      const anchor = this.positionOf(selected.start);
      const effects = EditorView.scrollIntoView(anchor, {
        yMargin: 40,
        x: 'nearest',
        xMargin: 200,
      });
      view.dispatch({ selection: { anchor }, effects, userEvent: FROM_SESSION });
    }
    this.markSelection();
  }

  private markSelection(): void {
    const ranges = this.host.session.selection
      .slice(-MAX_MARKED)
      .filter(({ file, parent }) => file === this.file && parent)
      .map(({ start, end }) => SELECTED.range(this.positionOf(start), this.positionOf(end)));
    const marks = EditorView.decorations.of(Decoration.set(ranges, true));
    this.view.dispatch({ effects: this.marks.reconfigure(marks) });
  }

  private showProblems(): void {
    const { diagnostics } = this.host.session;
    const { state } = this.view;
    const here = diagnostics.filter(({ file }) => file === this.file.path);
    const marked = here.map(({ severity, message, ...place }) => {
      const from = positionOf(state.doc, place);
      const word = /^<?[^\s<>=]*/.exec(state.sliceDoc(from, from + 80))![0];
      return { from, to: from + word.length, severity, message };
    });
    this.view.dispatch(setDiagnostics(state, marked));

    this.problems.replaceChildren(
      ...diagnostics.slice(0, MAX_PROBLEMS_LISTED).map((each) => {
        const where = element('b', '', `${basename(each.file)}:${each.line} `);
        return button(each.severity, () => this.reveal(each), where, each.message);
      }),
    );
    this.drawTabs();
  }

  private drawTabs(): void {
    const { session } = this.host;
    const files = new Set([...session.text.files, ...session.dirtyFiles, this.file]);
    this.tabs.replaceChildren(
      ...Array.from(files, (file) =>
        Object.assign(
          button('', () => this.show(file), basename(file.path), file.isDirty && ' •'),
          {
            role: 'tab',
            title: file.path,
            ariaSelected: `${file === this.file}`,
          },
        ),
      ),
    );
  }
}

/** Marks a transaction that only follows the session. */
const FROM_SESSION = 'session';

function positionOf(doc: Text, { line, column }: Pick<Place, 'line' | 'column'>): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + Math.max(0, column - 1), to);
}
