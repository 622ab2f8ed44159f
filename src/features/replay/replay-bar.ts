import { TICK_SECONDS } from '../../ecs';
import { button, element, setText } from '../../ui/dom';
import { formatTime } from '../../ui/format';
import './replay.css';

interface ReplayCommands {
  togglePause(): void;
  nextSpeed(): void;
  nextView(): void;
  seek(tick: number): void;
  leave(): void;
}

interface ReplayState {
  readonly tick: number;
  readonly ticks: number;
  readonly isPlaying: boolean;
  readonly speed: number;
  readonly notice?: string;
}

export class ReplayBar {
  readonly element: HTMLElement;

  private readonly play: HTMLButtonElement;
  private readonly speed: HTMLButtonElement;
  private readonly scrubber = element('input', '');
  private readonly time = element('time', '');
  private readonly notice = element('p', 'notice panel');
  private isScrubbing = false;

  constructor(commands: ReplayCommands) {
    this.play = button('caption play', commands.togglePause);
    this.speed = button('speed', commands.nextSpeed);
    this.speed.ariaLabel = 'Speed';
    this.notice.role = 'status';

    this.scrubber.type = 'range';
    this.scrubber.ariaLabel = 'Time';
    // Seeking back simulates from the start, so it waits for the end of the drag.
    this.scrubber.addEventListener('input', () => (this.isScrubbing = true));
    this.scrubber.addEventListener('change', () => commands.seek(this.scrubber.valueAsNumber));
    for (const type of ['change', 'pointerup', 'pointercancel']) {
      this.scrubber.addEventListener(type, () => (this.isScrubbing = false));
    }

    const view = button('caption', commands.nextView, 'View');
    const leave = button('caption', commands.leave, 'Fly');
    const bar = element('div', 'panel', this.play, this.scrubber, this.time, this.speed);
    bar.append(view, leave);
    this.element = element('section', 'replay', this.notice, bar);
    this.element.hidden = true;
  }

  update({ tick, ticks, isPlaying, speed, notice }: ReplayState): void {
    this.scrubber.max = `${ticks}`;
    if (!this.isScrubbing) this.scrubber.valueAsNumber = tick;

    const times = [this.scrubber.valueAsNumber, ticks].map((each) => each * TICK_SECONDS);
    setText(this.time, times.map((seconds) => formatTime(seconds, 1)).join(' / '));
    setText(this.play, isPlaying ? 'Pause' : 'Play');
    setText(this.speed, `${speed}×`);
    setText(this.notice, notice ?? '');
    this.notice.hidden = notice === undefined;
  }
}
