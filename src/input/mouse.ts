import { TICK_SECONDS } from '../ecs';
import type { ControlState } from './control-state';
import { CENTERED, shapeStick, type Deflection } from './stick';

/** A flick of the wrist is full deflection. */
const PIXELS_TO_FULL = 160;

/** Long enough to hold a turn between strokes, short enough to stop where the hand stops. */
const RETURN_SECONDS = 0.25;

const KEPT_EACH_TICK = Math.exp(-TICK_SECONDS / RETURN_SECONDS);

/** A stick that the mouse pushes and a spring brings back to the centre. */
export class MouseStick {
  deflection = CENTERED;
  sensitivity = 1;

  push(pixelsRight: number, pixelsDown: number): void {
    const [x, y] = this.deflection;
    const perPixel = this.sensitivity / PIXELS_TO_FULL;
    this.deflection = shapeStick([x + pixelsRight * perPixel, y + pixelsDown * perPixel]);
  }

  /** This tick's deflection. It relaxes by the tick, so the frame rate does not change the feel. */
  take(): Deflection {
    const [x, y] = this.deflection;
    this.deflection = [x * KEPT_EACH_TICK, y * KEPT_EACH_TICK];
    return [x, y];
  }
}

/** In the order of `MouseEvent.button`. */
export const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

/** The mouse steers from the first click on the scene, with the pointer locked if that is allowed. */
export class Mouse {
  readonly stick = new MouseStick();
  /** False leaves clicks on the scene to a tool, such as the inspector. */
  captures = true;
  /** Whether the level steers with the mouse. */
  canSteer = false;
  /** False keeps the pointer free for dragging. */
  mayGrab = true;
  isSteering = false;
  /** It will steer again from the next click or key. */
  isWaiting = false;
  /** The browser took the pointer back, as it does on Escape. */
  onLockLost = (): void => {};

  private isAfterEscape = false;

  constructor(
    private readonly canvas: HTMLElement,
    state: ControlState,
  ) {
    canvas.addEventListener('mousedown', (event) => {
      if (!this.captures) return;
      this.grab();
      if (event.button in MOUSE_BUTTONS) state.set(MOUSE_BUTTONS[event.button], 1);
    });
    window.addEventListener('mouseup', (event) => state.set(MOUSE_BUTTONS[event.button], 0));
    window.addEventListener('mousemove', (event) => {
      if (this.isSteering && this.captures) this.stick.push(event.movementX, event.movementY);
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    // Without this, a tap on a touch screen is followed by a click of the mouse.
    canvas.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());

    window.addEventListener(
      'keydown',
      ({ code }) => (this.isAfterEscape = code === 'Escape'),
      true,
    );
    window.addEventListener('mousedown', () => (this.isAfterEscape = false), true);
    // A lock that was put off or refused is asked for at the next gesture.
    window.addEventListener('keydown', ({ repeat }) => {
      if (!repeat && this.captures && (this.isWaiting || this.isSteering)) this.grab();
    });

    document.addEventListener('pointerlockchange', () => {
      // A lock may be granted after a menu has opened.
      if (document.pointerLockElement && !this.isSteering) document.exitPointerLock();
      if (document.pointerLockElement || !this.isSteering) return;
      if (this.captures) this.onLockLost();
      this.letGo();
    });
  }

  grab(): void {
    if (!this.canSteer || !this.mayGrab || document.pointerLockElement) return;
    // Escape is no gesture, so the lock would be refused.
    this.isWaiting = this.isAfterEscape;
    this.isSteering = !this.isWaiting;
    if (this.isWaiting) return;
    // A refusal, as in a sandboxed frame, only means that the pointer stops at the screen's edge.
    this.canvas.requestPointerLock?.()?.catch(() => {});
  }

  letGo(): void {
    this.isSteering = this.isWaiting = false;
    this.stick.deflection = CENTERED;
    if (document.pointerLockElement) document.exitPointerLock();
  }
}
