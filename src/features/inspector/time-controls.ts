import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Game } from '../../page/game';
import { button, element, setText } from '../../ui/dom';

const SPEEDS = [0.02, 0.1, 0.25, 0.5, 1];

/** Further than this from a keyframe, as in a large world, the timeline goes to the keyframe. */
const MAX_TICKS_TO_SIMULATE = TICKS_PER_SECOND;

/** Pause, single steps, slow motion, and the timeline if a feature keeps one. */
export function timeControls(game: Game): { elements: HTMLElement[]; refresh(): void } {
  const { clock } = game;
  const pause = button('', () => (clock.paused = !clock.paused));
  const back = button('', () => seek(game.flight.ticks - 1), 'Back');
  const speed = element('select', '', ...SPEEDS.map((each) => new Option(`${each}×`, `${each}`)));
  const counter = element('span', '');
  const slider = element('input', 'timeline');
  speed.ariaLabel = 'Speed';
  speed.value = String(clock.speed);
  speed.addEventListener('change', () => (clock.speed = Number(speed.value)));
  slider.type = 'range';
  slider.ariaLabel = 'Timeline';
  slider.addEventListener('input', () => {
    const tick = slider.valueAsNumber;
    const keyframe = game.timeline!.keyframeBefore(tick);
    seek(tick - keyframe > MAX_TICKS_TO_SIMULATE ? keyframe : tick);
  });

  function seek(tick: number): void {
    clock.paused = true;
    void game.seek(tick);
  }

  function step(): void {
    const { flight, timeline, playback } = game;
    clock.paused = true;
    // After going back, a step follows what was flown.
    if (!playback && !game.hasEdits && flight.ticks < (timeline?.last ?? 0)) seek(flight.ticks + 1);
    else clock.step();
  }

  return {
    elements: [
      element('div', 'bar', pause, back, button('', step, 'Step'), speed, counter),
      slider,
    ],
    refresh() {
      const { flight, timeline } = game;
      setText(pause, clock.paused ? 'Resume' : 'Pause');
      setText(counter, `tick ${flight.world.tick}`);
      slider.hidden = back.hidden = !timeline;
      if (!timeline) return;
      Object.assign(slider, { min: timeline.first, max: timeline.last, value: flight.ticks });
    },
  };
}
