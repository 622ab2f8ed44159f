import { TICK_SECONDS } from '../../ecs';
import type { Game } from '../../page/game';
import { button, element, setText } from '../../ui/dom';
import { formatTime } from '../../ui/format';
import { nameOfSeat } from '../../ui/names';
import './replay.css';
import type { Viewer } from './viewer';

/** Adds the controls along the bottom of the screen, which show while a recording plays. */
export function replayBar(game: Game, viewer: Viewer): { start(): void; draw(): void } {
  const { clock } = game;
  const { camera } = game.scene;
  const play = button('caption play', () => viewer.togglePause());
  const scrubber = element('input', '');
  const time = element('time', '');
  const speed = button('speed', () => viewer.nextSpeed());
  const view = button('caption', () => camera.nextMode(), 'View');
  const pilot = button(
    'caption',
    () => (camera.seat = (camera.seat + 1) % game.flight.level.seatCount),
  );
  const leave = button('caption', () => void game.levels.restart(), 'Fly');
  const notice = element('p', 'notice panel');
  const controls = element('div', 'panel', play, scrubber, time, speed, view, leave);
  const bar = game.panels.add('bottom', element('section', 'replay', notice, controls));
  bar.hidden = true;
  speed.ariaLabel = 'Speed';
  pilot.title = 'Watch the next seat';
  notice.role = 'status';
  scrubber.type = 'range';
  scrubber.ariaLabel = 'Time';

  // A seek may take long, so it waits for the end of the drag.
  let isScrubbing = false;
  scrubber.addEventListener('input', () => {
    isScrubbing = true;
    viewer.preview(scrubber.valueAsNumber);
  });
  scrubber.addEventListener('change', () => void viewer.seek(scrubber.valueAsNumber));
  for (const type of ['change', 'pointerup', 'pointercancel']) {
    scrubber.addEventListener(type, () => (isScrubbing = false));
  }

  return {
    start() {
      if (!game.playback && !bar.hidden) clock.speed = 1;
      bar.hidden = !game.playback;
      if (game.flight.level.seatCount > 1) leave.before(pilot);
      else pilot.remove();
    },
    draw() {
      const playback = game.playback!;
      const { tick, ticks } = viewer;
      scrubber.max = `${ticks}`;
      if (!isScrubbing) scrubber.valueAsNumber = tick;
      const times = [scrubber.valueAsNumber, ticks].map((each) => each * TICK_SECONDS);
      setText(time, times.map((seconds) => formatTime(seconds, 1)).join(' / '));
      setText(play, viewer.isPlaying ? 'Pause' : 'Play');
      setText(pilot, nameOfSeat(game.flight.world, camera.seat));
      setText(speed, `${clock.speed}×`);
      setText(notice, playback.notice ?? '');
      notice.hidden = playback.notice === undefined;
    },
  };
}
