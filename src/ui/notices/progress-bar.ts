import { element, setText } from '../dom';

export class ProgressBar {
  private readonly label = element('span', 'caption');
  private readonly bar = element('progress', '');
  readonly element = element('label', 'progress panel', this.label, this.bar);

  constructor() {
    this.hide();
  }

  show(label: string, fraction: number): void {
    setText(this.label, label);
    this.bar.value = fraction;
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
