/** What a player may change about the controls. None of it reaches the simulation. */

export interface ControlSettings {
  readonly invertPitch: boolean;
  /** 1 is the usual. */
  readonly mouseSensitivity: number;
  /** By a binding's `id`. They are differences, so one entry suits every level with that action. */
  readonly changes: Readonly<Record<string, BindingChange>>;
  /** By a joystick axis's name. */
  readonly axes: Readonly<Record<string, AxisSettings>>;
}

export interface BindingChange {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export interface AxisSettings {
  /** A throttle or pedal counts from one end of its travel, and a stick from the centre. */
  readonly isLever: boolean;
  readonly isInverted: boolean;
  readonly deadZone: number;
}

export const DEFAULT_SETTINGS: ControlSettings = {
  invertPitch: false,
  mouseSensitivity: 1,
  changes: {},
  axes: {},
};

export const NO_CHANGE: BindingChange = { added: [], removed: [] };

export const DEFAULT_AXIS: AxisSettings = { isLever: false, isInverted: false, deadZone: 0.06 };
