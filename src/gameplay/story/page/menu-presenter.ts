/** Keeps the page in step with the level's open `<Menu>`, and sends the player's choice into a tick. */
import type { Game } from '../../../page/game';
import { portraitOf } from '../../../page/portraits';
import { menuOf, type MenuView } from '../menu';
import { MenuScreen } from './menu-screen';
import { Prompt } from './prompt';

export class MenuPresenter {
  private screen?: MenuScreen;
  private readonly prompt: Prompt;

  constructor(private readonly game: Game) {
    this.prompt = new Prompt(game);
  }

  /** `isAskedFor` is true just after a choice, when the player's hands are on the menu already. */
  update(isAskedFor = false): void {
    const { game } = this;
    const menu = game.arrival === 'title' ? undefined : this.currentMenu();
    if (!menu) return this.hide();

    const face = menu.portrait ? portraitOf(game, menu.portrait) : undefined;
    const before = this.screen;
    if (before && isSame(before.opened, menu)) return before.update(menu, face);

    this.screen = new MenuScreen(menu, (control) => this.choose(control));
    this.screen.update(menu, face);
    if (menu.pauses) game.menus.pin(this.screen.element, { interrupts: !isAskedFor });
    this.prompt.show(menu.pauses ? undefined : this.screen.element);
    if (before) game.menus.unpin(before.element);
  }

  hide(): void {
    if (!this.screen) return;
    this.game.menus.unpin(this.screen.element);
    this.prompt.show(undefined);
    this.screen = undefined;
  }

  /** Nothing may stop the clock of a recording, or of a shared flight. */
  private currentMenu(): MenuView | undefined {
    const menu = menuOf(this.game.flight.world);
    return menu && !this.game.ownsFlight ? { ...menu, pauses: false } : menu;
  }

  private choose(control: string): void {
    const { game } = this;
    const item = this.currentMenu()?.items.find((each) => each.control === control);
    if (!item?.isEnabled || game.seat === undefined || game.isBusy) return;
    // The second tick lets go, so that the same item can be chosen again.
    for (const value of [1, 0]) {
      game.input.state.set(control, value);
      game.tick();
    }
    this.update(true);
  }
}

function isSame(a: MenuView, b: MenuView): boolean {
  return a.openedAt === b.openedAt && a.pauses === b.pauses;
}
