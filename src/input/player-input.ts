import { GAMEPAD_CONTROLS } from '../ecs/controls';
import { ControlState } from './control-state';
import type { Device } from './devices';
import { connectedPads, readPads } from './gamepad';
import { listenToKeyboard } from './keyboard';
import { Mouse } from './mouse';
import { stickControls } from './stick';

/** The keyboard, mouse, gamepads and touch controls together. */
export class PlayerInput {
  /** An on-screen control calls `state.set(control, value)`. */
  readonly state = new ControlState();
  readonly mouse: Mouse;
  /** What the player used last, which decides the hints shown. The mouse counts as the keyboard. */
  device: Exclude<Device, 'mouse'> = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';

  private bound: ReadonlySet<string> = new Set();

  /** @internal */
  constructor(canvas: HTMLElement) {
    this.mouse = new Mouse(canvas, this.state);
    listenToKeyboard(this.state, (control) => this.isBound(control));

    // The key that is let go in another window sends its keyup there.
    window.addEventListener('blur', () => this.state.releaseAll());
    window.addEventListener('keydown', () => (this.device = 'keyboard'));
    window.addEventListener('pointerdown', ({ pointerType }) => {
      this.device = pointerType === 'touch' ? 'touch' : 'keyboard';
    });
  }

  /** @internal Says which controls the level uses, so that the browser can keep the rest. */
  bind(controls: readonly string[]): void {
    this.bound = new Set(controls);
    this.mouse.canSteer = controls.some((control) => control.startsWith('MouseMove'));
    if (!this.mouse.canSteer) this.mouse.letGo();
  }

  /** Whether the level uses the control. */
  isBound(control: string): boolean {
    return this.bound.has(control);
  }

  /** @internal Gamepads send no events, so each frame asks them. */
  poll(): void {
    const pushed = readPads(connectedPads());
    if (pushed.size > 0) this.device = 'gamepad';
    for (const control of GAMEPAD_CONTROLS) this.state.set(control, pushed.get(control) ?? 0);
  }

  /** @internal The controls for one tick. */
  sample(): Record<string, number> {
    for (const [control, value] of stickControls('MouseMove', this.mouse.stick.take())) {
      this.state.set(control, value);
    }
    return this.state.sample();
  }
}
