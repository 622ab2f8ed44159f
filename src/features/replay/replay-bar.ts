import { TICK_SECONDS } from '../../ecs';
import type { Game } from '../../page/game';
import { button, element, setText } from '../../ui/dom';
import { formatTime } from '../../ui/format';
import './replay.css';
import type { Viewer } from './viewer';

/** The controls along the bottom of the screen while a recording plays. */
export class ReplayBar {
  readonly element: HTMLElement;

  private readonly play: HTMLButtonElement;
  private readonly speed: HTMLButtonElement;
  private readonly scrubber = element('input', '');
  private readonly time = element('time', '');
  private readonly notice = element('p', 'notice panel');
  private isScrubbing = false;

  constructor(
    private readonly game: Game,
    private readonly viewer: Viewer,
  ) {
    this.play = button('caption play', () => viewer.togglePause());
    this.speed = button('speed', () => viewer.nextSpeed());
    this.speed.ariaLabel = 'Speed';
    this.notice.role = 'status';

    this.scrubber.type = 'range';
    this.scrubber.ariaLabel = 'Time';
    // Seeking back simulates from the start, so it waits for the end of the drag.
    this.scrubber.addEventListener('input', () => (this.isScrubbing = true));
    this.scrubber.addEventListener('change', () => viewer.seek(this.scrubber.valueAsNumber));
    for (const type of ['change', 'pointerup', 'pointercancel']) {
      this.scrubber.addEventListener(type, () => (this.isScrubbing = false));
    }

    const view = button('caption', () => game.scene.camera.nextMode(), 'View');
    const leave = button('caption', () => void game.levels.restart(), 'Fly');
    const bar = element('div', 'panel', this.play, this.scrubber, this.time, this.speed);
    bar.append(view, leave);
    this.element = element('section', 'replay', this.notice, bar);
    this.element.hidden = true;
  }

  update(): void {
    const { playback, clock } = this.game;
    if (!playback) return;
    const { notice, recording, flight } = playback;
    const { ticks } = recording;
    this.scrubber.max = `${ticks}`;
    if (!this.isScrubbing) this.scrubber.valueAsNumber = flight.world.tick;

    const times = [this.scrubber.valueAsNumber, ticks].map((each) => each * TICK_SECONDS);
    setText(this.time, times.map((seconds) => formatTime(seconds, 1)).join(' / '));
    setText(this.play, this.viewer.isPlaying ? 'Pause' : 'Play');
    setText(this.speed, `${clock.speed}×`);
    setText(this.notice, notice ?? '');
    this.notice.hidden = notice === undefined;
  }
}
