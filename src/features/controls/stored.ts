/** The settings as the browser keeps them. A damaged part gives way to its default, and the rest hold. */
import * as v from 'valibot';
import { CONTROLS } from '../../ecs/controls';
import { joystickPart } from '../../input/joystick';
import { FIXED_KEY } from '../../input/keymap';
import { DEFAULT_AXIS, DEFAULT_SETTINGS, NO_CHANGE } from '../../input/settings';
import type { ControlSettings } from '../../input/settings';
import { isTouchButton } from '../../input/touch-defaults';

export const SENSITIVITIES = [0.25, 0.35, 0.5, 0.7, 0.85, 1, 1.2, 1.5, 2, 3, 4];
export const DEAD_ZONES = [0, 0.02, 0.04, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4];

function isBindable(control: unknown): control is string {
  if (typeof control !== 'string' || control === FIXED_KEY) return false;
  return CONTROLS.includes(control) || isTouchButton(control) || !!joystickPart(control);
}

function within(steps: readonly number[], fallback: number): v.GenericSchema<unknown, number> {
  return v.fallback(v.pipe(v.number(), v.minValue(steps[0]), v.maxValue(steps.at(-1)!)), fallback);
}

const flag = v.fallback(v.boolean(), false);

const controls = v.pipe(
  v.fallback(v.array(v.unknown()), []),
  v.transform((items): readonly string[] => items.filter(isBindable)),
);

const change = v.object({ added: v.optional(controls, []), removed: v.optional(controls, []) });

const axis = v.object({
  isLever: flag,
  isInverted: flag,
  deadZone: within(DEAD_ZONES, DEFAULT_AXIS.deadZone),
});

const settings = v.object({
  invertPitch: flag,
  mouseSensitivity: within(SENSITIVITIES, DEFAULT_SETTINGS.mouseSensitivity),
  changes: v.fallback(v.record(v.string(), v.fallback(change, NO_CHANGE)), {}),
  axes: v.fallback(v.record(v.string(), v.fallback(axis, DEFAULT_AXIS)), {}),
});

export function parseSettings(stored: unknown): ControlSettings {
  return v.parse(v.fallback(settings, DEFAULT_SETTINGS), stored);
}
