import type { ControlState } from './control-state';
import { MouseStick } from './mouse-stick';
import { CENTERED } from './stick';

/** In the order of `MouseEvent.button`. */
const BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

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
  /** The browser took the pointer back, as it does on Escape. */
  onLockLost = (): void => {};

  constructor(
    private readonly canvas: HTMLElement,
    state: ControlState,
  ) {
    canvas.addEventListener('mousedown', (event) => {
      if (!this.captures) return;
      this.grab();
      if (event.button in BUTTONS) state.set(BUTTONS[event.button], 1);
    });
    window.addEventListener('mouseup', (event) => state.set(BUTTONS[event.button], 0));
    window.addEventListener('mousemove', (event) => {
      if (this.isSteering && this.captures) this.stick.push(event.movementX, event.movementY);
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    // Without this, a tap on a touch screen is followed by a click of the mouse.
    canvas.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());

    document.addEventListener('pointerlockchange', () => {
      if (document.pointerLockElement || !this.isSteering) return;
      if (this.captures) this.onLockLost();
      this.letGo();
    });
  }

  grab(): void {
    if (!this.canSteer || !this.mayGrab || document.pointerLockElement) return;
    this.isSteering = true;
    // A refusal, as in a sandboxed frame, only means that the pointer stops at the screen's edge.
    this.canvas.requestPointerLock?.()?.catch(() => {});
  }

  letGo(): void {
    this.isSteering = false;
    this.stick.deflection = CENTERED;
    if (document.pointerLockElement) document.exitPointerLock();
  }
}
