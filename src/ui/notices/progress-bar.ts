import { element, setText } from '../dom';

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
