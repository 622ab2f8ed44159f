/** The lobby, which is also the Room of the menu: the link, the player's name, and who sits where. */
import { Renderable } from '../../../components/renderable';
import { shipOfSeat } from '../../../components/seated';
import { Player } from '../../../components/player';
import type { Game } from '../../../page/game';
import { backChoice, levelName, levelsChoice } from '../../../page/menus';
import { button, element, liveText } from '../../../ui/dom';
import { choiceItem, type Choice } from '../../../ui/menus/screens';
import type { OnlineClient } from '../client/client';
import { MAX_NAME_LENGTH } from '../protocol/limits';
import { cleanName, type Member } from '../protocol/messages';
import { storeName } from './identity';
import './room.css';

export class RoomScreen {
  readonly element: HTMLElement;

  private readonly name = element('input', '');
  private readonly seats = element('nav', 'seats');
  /** Each button, and when it is offered. */
  private readonly buttons: [HTMLElement, () => boolean][];

  constructor(
    private readonly game: Game,
    private readonly client: OnlineClient,
    link: string,
    leave: Choice,
  ) {
    const isLobby = (): boolean => client.status === 'lobby';
    const isSeated = (): boolean => client.seat !== null;
    const isLonely = (): boolean => game.flight.level.seatCount === 1;
    const offers: [Choice, () => boolean][] = [
      [{ label: 'Start', choose: () => client.start() }, () => isLobby() && isSeated()],
      [backChoice(game), () => game.menus.canGoBack],
      [{ label: 'Only watch', choose: () => client.sit(null) }, isSeated],
      [levelsChoice(game), () => isLobby() && isLonely()],
      [leave, () => true],
    ];
    this.buttons = offers.map(([choice, isOffered]) => [choiceItem(choice), isOffered]);

    const title = element(
      'h1',
      '',
      liveText(() => (game.hasFlight ? levelName(game) : '')),
    );
    const status = element(
      'p',
      'status',
      liveText(() => this.describe()),
    );
    status.role = 'status';
    this.seats.ariaLabel = 'Seats';
    this.element = element(
      'section',
      'screen room',
      element('header', '', element('p', 'caption', 'Online'), title, status),
      element('div', 'fields', this.linkField(link), this.nameField()),
      element(
        'div',
        'members',
        this.seats,
        element(
          'p',
          'watchers',
          liveText(() => this.watchers()),
        ),
      ),
      element('nav', 'actions', ...this.buttons.map(([item]) => item)),
    );
  }

  /** In each frame. Its rows stay, so that the focus does. */
  refresh(): void {
    const { game, client, seats, name } = this;
    if (game.menus.top !== this.element) return;
    for (const [item, isOffered] of this.buttons) item.hidden = !isOffered();
    if (document.activeElement !== name && client.me) name.value = client.me.name;

    const { seatCount } = game.flight.level;
    if (seats.children.length !== seatCount) {
      seats.replaceChildren(...Array.from({ length: seatCount }, (_, seat) => this.seatRow(seat)));
    }
    [...seats.children].forEach((row, seat) => {
      row.classList.toggle('taken', this.memberIn(seat) !== undefined);
      row.classList.toggle('own', seat === client.seat);
    });
  }

  private describe(): string {
    const { client, game } = this;
    if (client.status === 'connecting') return 'Connecting…';
    if (client.status === 'reconnecting') return 'Connection lost: trying again…';
    if (client.status === 'joining') return 'Joining the match…';
    if (client.status !== 'lobby') return 'Anyone with the link can still join.';
    if (game.hasFlight && game.flight.level.seatCount === 1) {
      return 'This level has one seat, so the others can only watch.';
    }
    return client.seat === null
      ? 'Choose a seat, or wait for the start.'
      : 'Send the link, then start.';
  }

  private linkField(link: string): HTMLElement {
    const box = element('input', '');
    Object.assign(box, { value: link, readOnly: true, ariaLabel: 'Link' });
    box.addEventListener('focus', () => box.select());

    const copy = async (): Promise<void> => {
      try {
        await navigator.clipboard.writeText(link);
        this.game.notify('Link copied');
      } catch {
        // A page that is not on HTTPS, or is in a frame, has no clipboard.
        box.focus();
        this.game.notify('Copy the selected link');
      }
    };
    const caption = element('span', 'caption', 'Link');
    return element(
      'div',
      'field',
      caption,
      box,
      button('item copy', () => void copy(), 'Copy'),
    );
  }

  private nameField(): HTMLElement {
    const { name, client } = this;
    Object.assign(name, { maxLength: MAX_NAME_LENGTH, spellcheck: false, enterKeyHint: 'done' });
    name.addEventListener('change', () => {
      name.value = cleanName(name.value);
      client.rename(name.value);
      storeName(name.value);
    });
    // While the box has the focus, it has the menu's keys too.
    name.addEventListener('keydown', (event) => {
      if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
      event.preventDefault();
      this.element.querySelector<HTMLElement>('.actions .item:not([hidden])')?.focus();
    });
    return element('label', 'field', element('span', 'caption', 'Name'), name);
  }

  private seatRow(seat: number): HTMLElement {
    const { world } = this.game.flight;
    const { entity = '', standIn = [] } = world.elements(Player)[seat]?.values ?? {};
    const free = standIn.length > 0 ? 'Stand-in' : 'Free';
    const row = button(
      'item seat',
      () => this.client.sit(seat),
      element(
        'strong',
        '',
        liveText(() => this.memberIn(seat)?.name ?? free),
      ),
      element(
        'span',
        'ping',
        liveText(() => pingOf(this.memberIn(seat))),
      ),
      element('small', '', entity),
    );

    const ship = shipOfSeat(world, seat);
    if (world.has(ship, Renderable)) {
      const { tint } = world.readColumns(Renderable);
      const parts = tint.subarray(3 * world.idOf(ship)).slice(0, 3);
      row.style.setProperty('--tint', `color(srgb ${parts.join(' ')})`);
    }
    return row;
  }

  private memberIn(seat: number): Member | undefined {
    return this.client.members.find((member) => member.seat === seat);
  }

  private watchers(): string {
    const names = this.client.members.filter(({ seat }) => seat === null).map(({ name }) => name);
    return names.length > 0 ? `Watching: ${names.join(', ')}` : '';
  }
}

function pingOf(member: Member | undefined): string {
  if (!member) return '';
  return member.isAway ? 'away' : `${Math.round(member.ping)} ms`;
}
