import type { Action } from './action';
import { ControlState } from './control-state';
import { deviceOf, type Device } from './devices';
import { connectedPads, readPads } from './gamepad';
import { Joysticks } from './joystick';
import { listenToKeyboard } from './keyboard';
import { Keymap } from './keymap';
import { Mouse } from './mouse';
import { DEFAULT_SETTINGS, type ControlSettings } from './settings';
import { stickControls } from './stick';

/** The keyboard, mouse, gamepads, joysticks and touch controls together. */
export class PlayerInput {
  /** An on-screen control calls `state.set(control, value)`. */
  readonly state = new ControlState();
  readonly mouse: Mouse;
  /** @internal */
  readonly joysticks = new Joysticks();
  /** What the player used last, which decides the hints shown. The mouse counts as the keyboard. */
  device: Exclude<Device, 'mouse'> = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  /** @internal Set by `configure`. */
  settings = DEFAULT_SETTINGS;
  /** @internal */
  keymap = new Keymap([], DEFAULT_SETTINGS);

  private polled: ReadonlyMap<string, number> = new Map();

  /** @internal */
  constructor(canvas: HTMLElement) {
    // The keyboard listens first, so that a key which opens a menu does not lock the pointer.
    listenToKeyboard(this.state, (control) => this.isBound(control));
    this.mouse = new Mouse(canvas, this.state);

    // The key that is let go in another window sends its keyup there.
    window.addEventListener('blur', () => this.state.releaseAll());
    window.addEventListener('keydown', () => (this.device = 'keyboard'));
    window.addEventListener('pointerdown', ({ pointerType }) => {
      this.device = pointerType === 'touch' ? 'touch' : 'keyboard';
    });
  }

  /** @internal Says what the level lets the player do, so that the browser can keep other keys. */
  bind(actions: readonly Action[]): void {
    this.keymap = new Keymap(actions, this.settings);
    this.mouse.canSteer = this.keymap.bindings.some(({ controls }) =>
      controls.some((control) => control.startsWith('MouseMove')),
    );
    if (!this.mouse.canSteer) this.mouse.letGo();
  }

  /** @internal */
  configure(settings: ControlSettings): void {
    this.settings = settings;
    this.mouse.stick.sensitivity = settings.mouseSensitivity;
    this.bind(this.keymap.declared);
  }

  /** Whether the control does something in the level, with the player's own bindings. */
  isBound(control: string): boolean {
    return this.keymap.has(control);
  }

  /** @internal Gamepads and joysticks send no events, so each frame asks them. */
  poll(): void {
    const { gamepads, joysticks } = connectedPads();
    this.joysticks.read(joysticks);
    const before = this.polled;
    this.polled = new Map([...readPads(gamepads), ...this.joysticks.controls(this.settings.axes)]);

    for (const control of before.keys()) if (!this.polled.has(control)) this.state.set(control, 0);
    for (const [control, value] of this.polled) {
      // A throttle stays where it is left, so only a fresh push shows that it is in the hand.
      const isFresh = value > 0.5 && (before.get(control) ?? 0) <= 0.5;
      if (deviceOf(control) === 'gamepad') this.device = 'gamepad';
      else if (isFresh && this.isBound(control)) this.device = 'joystick';
      this.state.set(control, value);
    }
  }

  /** @internal The controls for one tick, as the level names them. */
  sample(): Record<string, number> {
    for (const [control, value] of stickControls('MouseMove', this.mouse.stick.take())) {
      this.state.set(control, value);
    }
    return this.keymap.translate(this.state.sample());
  }
}
