import { clearLine, cursorTo } from 'node:readline';

/** Also the wait before the first one, so that a quick command shows none. */
const REDRAW_MILLISECONDS = 250;

/** One line on a terminal that says how far a long command has got. Pipes get nothing. */
export class Progress {
  private nextDraw = performance.now() + REDRAW_MILLISECONDS;
  private isShown = false;

  constructor(
    private readonly label: string,
    private readonly totalSeconds: number,
  ) {}

  show(seconds: number): void {
    if (!process.stderr.isTTY || performance.now() < this.nextDraw) return;

    this.clear();
    const line = `${Math.floor(seconds)} of ${Math.ceil(this.totalSeconds)} s: ${this.label}`;
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    this.nextDraw = performance.now() + REDRAW_MILLISECONDS;
    this.isShown = true;
  }

  clear(): void {
    if (!this.isShown) return;
    clearLine(process.stderr, 0);
    cursorTo(process.stderr, 0);
    this.isShown = false;
  }
}
