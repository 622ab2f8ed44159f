import type { Binding } from '../../input/keymap';
import type { ControlSettings } from '../../input/settings';
import type { Game } from '../../page/game';
import { readStored, writeStored } from '../../page/storage';
import { parseSettings } from './stored';

/** The key and version of what the browser keeps. */
const STORED = ['controls', 1] as const;

/** What the screens share: the bindings as they stand, and the one way to change them. */
export class Editor {
  constructor(readonly game: Game) {
    game.input.configure(parseSettings(readStored(...STORED)));
  }

  get settings(): ControlSettings {
    return this.game.input.settings;
  }

  get shipBindings(): readonly Binding[] {
    return this.game.input.keymap.bindings;
  }

  get pageBindings(): Binding[] {
    const keys = [...this.game.features].flatMap((feature) => feature.keys ?? []);
    return this.game.input.keymap.pageBindings(keys);
  }

  get bindings(): Binding[] {
    return [...this.shipBindings, ...this.pageBindings];
  }

  /** The same action, as it is bound now. */
  current(binding: Binding): Binding {
    return this.bindings.find(({ id }) => id === binding.id) ?? binding;
  }

  /** Every control that the player has added, in any level. */
  get addedControls(): string[] {
    return Object.values(this.settings.changes).flatMap(({ added }) => added);
  }

  hasBound({ id }: Gamepad): boolean {
    return this.addedControls.some((control) => control.includes(id));
  }

  apply(settings: ControlSettings): void {
    this.game.input.configure(settings);
    if (writeStored(...STORED, settings)) return;
    this.game.notify('The browser could not store this, so it lasts until you leave');
  }
}
