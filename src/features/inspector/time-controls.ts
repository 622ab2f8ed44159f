import { button, element, setText } from '../../ui/dom';

/** The page's clock. */
export interface Clock {
  paused: boolean;
  speed: number;
  step(): void;
}

const SPEEDS = [0.02, 0.1, 0.25, 0.5, 1];

/** Pause, single step and slow motion. */
export class TimeControls {
  private readonly pause = button('', () => (this.clock.paused = !this.clock.paused));
  private readonly speed = element(
    'select',
    '',
    ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)),
  );
  private readonly tick = element('span', '');
  readonly element = element(
    'div',
    'bar',
    this.pause,
    button('', () => this.step(), 'Step'),
    this.speed,
    this.tick,
  );

  constructor(private readonly clock: Clock) {
    this.speed.ariaLabel = 'Speed';
    this.speed.value = String(clock.speed);
    this.speed.addEventListener('change', () => {
      clock.speed = Number(this.speed.value);
      this.speed.blur();
    });
  }

  refresh(tick: number): void {
    setText(this.pause, this.clock.paused ? 'Resume' : 'Pause');
    setText(this.tick, `tick ${tick}`);
  }

  private step(): void {
    this.clock.paused = true;
    this.clock.step();
  }
}
