import { TOUCH_CONTROLS } from '../../ecs/controls';
import type { Action } from '../../input/action';
import type { ControlState } from '../../input/control-state';
import { deviceOf } from '../../input/devices';
import { CENTERED, shapeStick, stickControls, type Deflection } from '../../input/stick';
import { clickOnMultiTouchTaps } from '../../input/taps';
import { isTouchButton } from '../../input/touch-defaults';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { openPauseMenu } from '../../page/menus';
import { button, element } from '../../ui/dom';
import { controlName } from '../../ui/help/control-names';
import './touch.css';

/** On-screen controls, while the player is using a touch screen. */
export default function touch(game: Game): Feature {
  const { state } = game.input;
  const panel = game.root.appendChild(element('div', 'touch'));
  const menu = button('menu covers-hud', () => openPauseMenu(game));
  menu.ariaLabel = 'Menu';
  panel.hidden = true;
  let shownActions: readonly Action[] | undefined;
  clickOnMultiTouchTaps(document.body);

  function show(actions: readonly Action[]): void {
    // A finger on a control that is replaced would never be seen to lift.
    for (const control of [...TOUCH_CONTROLS, ...touchControlsOf(shownActions ?? [])]) {
      state.set(control, 0);
    }
    panel.replaceChildren(menu, ...touchControls(actions, state));
    shownActions = actions;
  }

  return {
    draw() {
      if (shownActions !== game.actions) show(game.actions);
      panel.hidden = game.input.device !== 'touch';
    },
  };
}

/** A resting thumb wanders by about this much. */
const DEAD_ZONE = 0.1;

const STICKS = { TouchLeftStick: 'left', TouchRightStick: 'right' };

function touchControlsOf(actions: readonly Action[]): string[] {
  const controls = new Set(actions.flatMap((action) => action.controls));
  return [...controls].filter((control) => deviceOf(control) === 'touch');
}

/** The sticks and buttons that the actions use, and no others. */
function touchControls(actions: readonly Action[], state: ControlState): HTMLElement[] {
  const used = touchControlsOf(actions);
  const sticks = Object.entries(STICKS).filter(([stick]) =>
    used.some((control) => control.startsWith(stick)),
  );
  // The level's own buttons come first, nearest to the thumb.
  const named = TOUCH_CONTROLS.filter((control) => used.includes(control));
  const buttons = [...new Set([...named, ...used])]
    .filter(isTouchButton)
    .map((control) => touchButton(control, controlName(control, actions), state));
  return [
    ...sticks.map(([stick, side]) => touchStick(stick, side, state)),
    element('div', 'buttons covers-hud', ...buttons),
  ];
}

function touchStick(stick: string, side: string, state: ControlState): HTMLElement {
  const knob = element('div', 'knob');
  const pad = element('div', `stick ${side} covers-hud`, knob);

  trackFinger(pad, (finger) => {
    const deflection = finger ? deflectionOf(finger, pad) : CENTERED;
    const [x, y] = shapeStick(deflection);
    knob.style.translate = `${x * 70}% ${y * 70}%`;
    for (const [control, value] of stickControls(stick, shapeStick(deflection, DEAD_ZONE))) {
      state.set(control, value);
    }
  });
  return pad;
}

function deflectionOf({ clientX, clientY }: PointerEvent, pad: HTMLElement): Deflection {
  const { x, y, width } = pad.getBoundingClientRect();
  const radius = width / 2;
  return [(clientX - x - radius) / radius, (clientY - y - radius) / radius];
}

function touchButton(control: string, label: string, state: ControlState): HTMLElement {
  const made = element('div', 'button', label);
  made.role = 'button';
  trackFinger(made, (finger) => state.set(control, finger ? 1 : 0));
  return made;
}

/** Follows the finger that lands on the target wherever it goes, and gives `undefined` at the end. */
function trackFinger(target: HTMLElement, onChange: (finger?: PointerEvent) => void): void {
  let fingerId: number | undefined;

  function listen(type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, isDown: boolean): void {
    target.addEventListener(type, (event) => {
      if (type === 'pointerdown' && fingerId === undefined) {
        fingerId = event.pointerId;
        target.setPointerCapture(fingerId);
      }
      if (event.pointerId !== fingerId) return;
      if (!isDown) fingerId = undefined;
      target.classList.toggle('held', isDown);
      onChange(isDown ? event : undefined);
    });
  }

  listen('pointerdown', true);
  listen('pointermove', true);
  listen('pointerup', false);
  listen('pointercancel', false);
}
