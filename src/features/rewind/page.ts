import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { resume } from '../../page/menus';
import { Timeline } from '../../simulation/timeline';
import { formatTime } from '../../ui/format';

const LABEL = 'Rewind';
const PRESS_SECONDS = 3;
const MENU_SECONDS = 5;

/** A key that stays down goes on back, a keyframe at a time. In real seconds. */
const REPEAT = { delay: 0.35, interval: 0.1 };

/** Keeps a timeline of the flight. It goes only to keyframes, so it is as quick in any level. */
export default function rewind(game: Game): Feature {
  const { clock } = game;
  /** When the mission or the ship was lost. However long ago that was, going back starts there. */
  let lostAt: number | undefined;
  /** Set while the key is down, which stops time. */
  let hold: { wasPaused: boolean; secondsToRepeat: number } | undefined;

  async function goBack(ticks: number): Promise<void> {
    const { timeline, flight } = game;
    const from = Math.min(flight.ticks, lostAt ?? Infinity);
    if (!timeline || flight.ticks === timeline.first) return;
    await game.seek(timeline.keyframeBefore(from - ticks));
    game.notify(`Rewound to ${formatTime(flight.world.time, 1)}`);
  }

  function press(): void {
    game.menus.close();
    hold ??= { wasPaused: clock.paused, secondsToRepeat: REPEAT.delay };
    clock.paused = true;
    void goBack(PRESS_SECONDS * TICKS_PER_SECOND);
  }

  function followKey(seconds: number): void {
    if (!hold) return;
    game.redraw();
    if (!game.keys.some(({ label, code }) => label === LABEL && game.input.state.isHeld(code))) {
      clock.paused = hold.wasPaused;
      hold = undefined;
    } else if ((hold.secondsToRepeat -= seconds) <= 0) {
      hold.secondsToRepeat = REPEAT.interval;
      void goBack(1);
    }
  }

  function noteLoss(): void {
    const { flight } = game;
    lostAt = flight.isLost ? (lostAt ?? flight.ticks) : undefined;
  }

  const keys = ['Comma', 'PadLeft'].map((code) => ({ code, label: LABEL, press }));
  const choice = {
    label: LABEL,
    choose: () => void goBack(MENU_SECONDS * TICKS_PER_SECOND).then(() => resume(game)),
  };

  return {
    get keys() {
      return game.ownsFlight ? keys : [];
    },
    get choices() {
      return game.ownsFlight ? [choice] : [];
    },
    start(flight) {
      lostAt = undefined;
      if (game.ownsFlight) game.timeline = new Timeline(flight);
    },
    afterTick: noteLoss,
    afterJump: noteLoss,
    draw({ seconds }) {
      followKey(seconds);
    },
  };
}
