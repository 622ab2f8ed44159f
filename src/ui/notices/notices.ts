import { button, element, setText } from '../dom';

interface Problem {
  readonly severity: 'error' | 'warning';
  /** As the terminal prints it: a message, then perhaps a source line and a caret. */
  readonly text: string;
}

/** A level's problems last until it is loaded again; a flight's, until the next flight. */
type ProblemSource = 'level' | 'flight';

/** More than anyone reads, and few enough that a fault on every asteroid costs nothing. */
const MAX_SHOWN = 100;

/** Errors and warnings, over whatever is running. */
export class ProblemPanel {
  /** @internal */
  readonly element = element('section', 'problems panel');
  private readonly bySource: Record<ProblemSource, readonly Problem[]> = { level: [], flight: [] };

  constructor() {
    this.element.role = 'alert';
    this.element.hidden = true;
  }

  /** @internal */
  set(source: ProblemSource, problems: readonly Problem[]): void {
    if (problems.length === 0 && this.bySource[source].length === 0) return;
    this.bySource[source] = problems;
    this.render();
  }

  /** Adds a problem of the running flight, once. */
  report(text: string, severity: Problem['severity'] = 'error'): void {
    const { flight } = this.bySource;
    if (flight.length >= MAX_SHOWN || flight.some((problem) => problem.text === text)) return;
    this.set('flight', [...flight, { severity, text }]);
  }

  private dismiss(): void {
    this.set('level', []);
    this.set('flight', []);
  }

  private render(): void {
    const problems = Object.values(this.bySource).flat();
    const title = element('h2', 'caption', summarize(problems));
    const dismiss = button('caption', () => this.dismiss(), 'Dismiss');
    this.element.replaceChildren(
      element('header', '', title, dismiss),
      element('div', '', ...problems.slice(0, MAX_SHOWN).map(renderProblem)),
    );
    this.element.hidden = problems.length === 0;
  }
}

function summarize(problems: readonly Problem[]): string {
  const counts = ['error', 'warning'].flatMap((kind) => {
    const count = problems.filter(({ severity }) => severity === kind).length;
    return count === 0 ? [] : `${count} ${kind}${count > 1 ? 's' : ''}`;
  });
  return counts.join(', ');
}

function renderProblem({ severity, text }: Problem): HTMLElement {
  const [message] = text.split('\n');
  const excerpt = text.slice(message.length);
  return element('pre', severity, element('span', '', message), element('samp', '', excerpt));
}

/** Shows how far a long job has come. */
export class ProgressBar {
  private readonly label = element('span', 'caption');
  private readonly bar = element('progress', '');
  /** @internal */
  readonly element = element('label', 'progress panel', this.label, this.bar);

  constructor() {
    this.hide();
  }

  /** `fraction` runs from 0 to 1. */
  show(label: string, fraction: number): void {
    setText(this.label, label);
    this.bar.value = fraction;
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}

/** Time to notice it, and then to read at an easy pace. */
const NOTICE_MILLISECONDS = 1500;
const MILLISECONDS_PER_LETTER = 50;

/** One short line that goes away by itself. */
export class Toast {
  readonly element = element('p', 'toast panel covers-hud');
  private timer?: number;

  constructor() {
    this.element.role = 'status';
    this.element.hidden = true;
  }

  show(text: string): void {
    this.element.textContent = text;
    this.element.hidden = false;
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(
      () => (this.element.hidden = true),
      NOTICE_MILLISECONDS + text.length * MILLISECONDS_PER_LETTER,
    );
  }
}
