/** Waits for the control that the player wants, from any device. */
import { deviceOf } from '../../input/devices';
import { FIXED_KEY } from '../../input/keymap';
import { MOUSE_BUTTONS } from '../../input/mouse';
import type { Game } from '../../page/game';
import { element, setText } from '../../ui/dom';
import { choiceItem, heading } from '../../ui/menus/screens';
import { JoystickCapture, mouseMoveOf, type Captured } from './capture';
import { whileShown } from './widgets';

/** Every button of a gamepad can be bound, so waiting is how its holder cancels. */
const WAIT_SECONDS = 10;

export function openCaptureScreen(
  game: Game,
  { label, takesMouseMoves }: { label: string; takesMouseMoves: boolean },
  onCaptured: (captured: Captured) => void,
): void {
  const { state, joysticks } = game.input;
  const joystickCapture = new JoystickCapture(joysticks.reading);
  const endsAt = performance.now() + 1000 * WAIT_SECONDS;
  const countdown = element('p', 'note');
  const screen = element(
    'section',
    'screen wide controls narrow capture',
    heading('Bind', label),
    element(
      'p',
      '',
      'Press a key or a button, or move a stick, throttle or pedal from where it rests.',
    ),
    mouseTarget(takesMouseMoves, (control) => finish({ control })),
    element('nav', '', choiceItem({ label: 'Cancel', choose: () => finish() }), countdown),
  );

  function capture(control: string): boolean {
    // Joysticks are watched below, and a mouse or thumb may still be steering from before.
    if (!['keyboard', 'gamepad'].includes(deviceOf(control))) return false;
    finish(control === FIXED_KEY ? undefined : { control });
    return true;
  }

  function stopListening(): void {
    if (state.capture === capture) state.capture = undefined;
  }

  function finish(captured?: Captured): void {
    stopListening();
    if (game.menus.top !== screen) return;
    game.menus.back();
    if (captured) onCaptured(captured);
  }

  function look(): void {
    const secondsLeft = Math.ceil((endsAt - performance.now()) / 1000);
    const captured = joystickCapture.next(joysticks.reading);
    setText(countdown, `Or press Esc, or wait ${secondsLeft} s`);
    if (captured || secondsLeft <= 0) finish(captured);
  }

  game.menus.open(screen);
  state.capture = capture;
  whileShown(screen, look, stopListening);
}

/** The mouse has a place of its own, so that it can still click Cancel. */
function mouseTarget(takesMoves: boolean, onControl: (control: string) => void): HTMLElement {
  const words = takesMoves ? 'Mouse: click here, or drag in a direction' : 'Mouse: click here';
  const target = element('div', 'mouse-target', words);
  let start: PointerEvent | undefined;

  target.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'mouse') return;
    start = event;
    target.setPointerCapture(event.pointerId);
    // The focus stays on the menu's item.
    event.preventDefault();
  });
  target.addEventListener('pointerup', ({ clientX, clientY }) => {
    if (!start) return;
    const move = takesMoves && mouseMoveOf(clientX - start.clientX, clientY - start.clientY);
    const control = move || MOUSE_BUTTONS[start.button];
    // Windows opens its context menu after the release, on whatever is there by then.
    if (control) setTimeout(onControl, 0, control);
  });
  target.addEventListener('contextmenu', (event) => event.preventDefault());
  return target;
}
