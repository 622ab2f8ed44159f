/**
 * The player's own bindings. A control that was moved is translated into one that the level gave
 * the action, before the input record is made. So controllers and recordings never see rebinding.
 */
import type { Keys } from '../ecs';
import { CONTROLS, JOYSTICK_THROTTLE } from '../ecs/controls';
import { effectOf, type Action } from './action';
import { NO_CHANGE, type ControlSettings } from './settings';
import { withTouchDefaults } from './touch-defaults';

/** An action, with the controls that this player has for it. */
export interface Binding extends Action {
  /** What its changes are kept under. */
  readonly id: string;
  /** Its controls before those changes. */
  readonly defaults: Keys;
  /** Whether it follows the position of a throttle. */
  readonly isLever?: boolean;
}

interface PageKey {
  readonly code: string;
  readonly label: string;
}

/** It always leads to the menu, from where any other change can be undone. */
export const FIXED_KEY = 'Escape';

const RECORDABLE = new Set(CONTROLS);

/** One level's actions under one player's settings. It is replaced when either changes. */
export class Keymap {
  /** In the order of the level's actions. */
  readonly bindings: readonly Binding[];

  private readonly bound: ReadonlySet<string>;
  /** What the record gets for each control that the level or the player has bound. */
  private readonly routes = new Map<string, string[]>();

  constructor(
    readonly declared: readonly Action[],
    private readonly settings: ControlSettings,
  ) {
    const defaults = defaultBindings(declared, settings.invertPitch);
    // The player's choice, perhaps made in another level, goes before this level's.
    const chosen = defaults.flatMap(({ id }) => settings.changes[id]?.added ?? []);
    this.bindings = defaults.map((binding) => this.changed(binding, chosen));
    this.bound = new Set(this.bindings.flatMap(({ controls }) => controls));

    for (const { controls } of declared) {
      for (const control of controls) this.routes.set(control, []);
    }
    this.bindings.forEach((binding, index) => {
      const carriers = this.leastShared(declared[index].controls);
      for (const control of binding.controls) {
        // Actions of one name may belong to two ships, so a default keeps its place in the list.
        const counterpart = declared[index].controls[binding.defaults.indexOf(control)];
        const isUsable = carriers.includes(counterpart) || this.isAsDeclared(control);
        const carrier = isUsable ? counterpart : carriers[0];
        this.routes.set(control, [...(this.routes.get(control) ?? []), carrier]);
      }
    });
  }

  /** Whether the control does something in the level. */
  has(control: string): boolean {
    return this.bound.has(control);
  }

  /** From the controls that the player holds to those that the level knows. */
  translate(held: Readonly<Record<string, number>>): Record<string, number> {
    const controls: Record<string, number> = {};
    for (const [control, steps] of Object.entries(held)) {
      // Code may read a key that no field declares.
      const carriers = this.routes.get(control) ?? (RECORDABLE.has(control) ? [control] : []);
      for (const carrier of carriers) controls[carrier] = Math.max(steps, controls[carrier] ?? 0);
    }
    return controls;
  }

  /** The page's actions, one for each label, on the controls that the level has left free. */
  pageBindings(keys: readonly PageKey[]): Binding[] {
    const defaults = [...new Set(keys.map(({ label }) => label))].map((label): Binding => {
      const codes = keys.filter((key) => key.label === label).map(({ code }) => code);
      return { id: `page:${label}`, label, controls: codes, defaults: codes };
    });
    const chosen = defaults.flatMap(({ id }) => this.settings.changes[id]?.added ?? []);
    return defaults
      .map((binding) => this.changed(binding, chosen))
      .map((binding) => ({ ...binding, controls: binding.controls.filter((c) => !this.has(c)) }));
  }

  /** The same as keys. One that the player added acts as the last that has its label. */
  pageKeys<Key extends PageKey>(keys: readonly Key[]): Key[] {
    return this.pageBindings(keys).flatMap(({ label, controls }) => {
      const named = keys.filter((key) => key.label === label);
      return controls.map(
        (code) => named.find((key) => key.code === code) ?? { ...named.at(-1)!, code },
      );
    });
  }

  private changed(binding: Binding, chosen: Keys): Binding {
    const { added, removed } = this.settings.changes[binding.id] ?? NO_CHANGE;
    const kept = binding.defaults.filter(
      (control) =>
        control === FIXED_KEY || !(removed.includes(control) || chosen.includes(control)),
    );
    const controls = [...new Set([...added, ...kept])];
    return { ...binding, controls: controls.filter((control) => control !== JOYSTICK_THROTTLE) };
  }

  private isAsDeclared(control: string): boolean {
    return this.declared.every(
      ({ controls }, index) =>
        controls.includes(control) === this.bindings[index].controls.includes(control) &&
        controls.indexOf(control) === this.bindings[index].defaults.indexOf(control),
    );
  }

  /** A control that the level gave to two actions would set off both. */
  private leastShared(controls: Keys): string[] {
    const uses = controls.map(
      (control) => this.declared.filter((action) => action.controls.includes(control)).length,
    );
    const least = Math.min(...uses);
    return controls.filter((_, index) => uses[index] === least);
  }
}

/** With inverted pitch, the two actions that pitch trade their controls, the player's own too. */
function defaultBindings(declared: readonly Action[], invertPitch: boolean): Binding[] {
  const actions = withTouchDefaults(declared);
  const [up, down] = ['pitch up', 'pitch down'].map((effect) =>
    actions.filter((action) => effectOf(action) === effect),
  );
  return actions.map((action) => {
    const opposite = down[up.indexOf(action)] ?? up[down.indexOf(action)];
    const { label, controls } = invertPitch && opposite ? opposite : action;
    const isLever = controls.includes(JOYSTICK_THROTTLE);
    return { ...action, id: `ship:${label}`, controls, defaults: controls, isLever };
  });
}
