/** Each way to change a binding, from one set of settings to the next. */
import type { Binding } from '../../input/keymap';
import { DEFAULT_AXIS, NO_CHANGE } from '../../input/settings';
import type { AxisSettings, BindingChange, ControlSettings } from '../../input/settings';

export function withoutControl(
  settings: ControlSettings,
  { id }: Binding,
  control: string,
): ControlSettings {
  const { added, removed } = settings.changes[id] ?? NO_CHANGE;
  return withChange(settings, id, {
    added: except(added, control),
    removed: [...except(removed, control), control],
  });
}

/** A control does one thing, so whichever of `all` had it loses it. */
export function withControl(
  settings: ControlSettings,
  { id }: Binding,
  control: string,
  all: readonly Binding[],
): ControlSettings {
  const freed = all
    .filter(({ controls }) => controls.includes(control))
    .reduce((sofar, owner) => withoutControl(sofar, owner, control), settings);
  const { added, removed } = freed.changes[id] ?? NO_CHANGE;
  return withChange(freed, id, {
    added: [...except(added, control), control],
    removed: except(removed, control),
  });
}

/** Takes its defaults back from wherever in `all` the player had moved them. */
export function withDefaults(
  settings: ControlSettings,
  binding: Binding,
  all: readonly Binding[],
): ControlSettings {
  const freed = all.reduce((sofar, { id }) => {
    const change = sofar.changes[id];
    if (!change) return sofar;
    return withChange(sofar, id, { ...change, added: except(change.added, ...binding.defaults) });
  }, settings);
  return withChange(freed, binding.id, NO_CHANGE);
}

export function withAxis(
  settings: ControlSettings,
  axis: string,
  change: Partial<AxisSettings>,
): ControlSettings {
  const changed = { ...(settings.axes[axis] ?? DEFAULT_AXIS), ...change };
  return { ...settings, axes: { ...settings.axes, [axis]: changed } };
}

function withChange(settings: ControlSettings, id: string, change: BindingChange): ControlSettings {
  return { ...settings, changes: { ...settings.changes, [id]: change } };
}

function except(controls: readonly string[], ...unwanted: string[]): string[] {
  return controls.filter((control) => !unwanted.includes(control));
}
