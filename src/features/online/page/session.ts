/** One stay in a room: the page's side of the client, from the lobby until the player leaves. */
import type { GameEvent } from '../../../ecs/events';
import type { Controls } from '../../../ecs/input';
import type { Level } from '../../../level/level';
import type { Driver, Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import { fetchLevel, findEntry, listLevels } from '../../../page/level-library';
import { Flight } from '../../../simulation/flight';
import type { Choice } from '../../../ui/menus/screens';
import { setPlayerNames } from '../../../ui/names';
import { openClient, randomCode } from '../browser-client';
import type { ClientListener, OnlineClient } from '../client/client';
import type { Member } from '../protocol/messages';
import { endingScreen } from './ending-screen';
import { readName, readOwnerKey, tokenFor } from './identity';
import { linkTo, writeRoomToAddress } from './link';
import { drawStatus, newsOf } from './news';
import { RoomScreen } from './room-screen';

/** Keeps the line alive while no frames come. */
const IDLE_MILLISECONDS = 250;

export interface Invitation {
  readonly relay?: string;
  readonly levelId: string;
  /** Without it, a new room is made. */
  readonly room?: string;
}

/** Opens the level afresh, as the others will have it, and joins the room. */
export async function enterRoom(game: Game, invitation: Invitation): Promise<void> {
  const room = invitation.room ?? randomCode();
  await game.levels.open(invitation.levelId, (level) =>
    new Session(game, level, { ...invitation, room }).begin(),
  );
  if (game.driver instanceof Session) writeRoomToAddress(game.driver.invitation.room);
}

class Session implements Driver {
  private client!: OnlineClient;
  private screen!: RoomScreen;
  /** The lobby, or why the room is lost. */
  private pinned?: HTMLElement;
  private members: readonly Member[] = [];
  private names = new Map<number, string>();
  /** What a rollback has brought to light, to be shown with the next tick. */
  private lateEvents: GameEvent[] = [];
  private timer?: number;
  /** The confirmed flight, once the page has taken it to fly on alone. */
  private handedOver?: Flight;
  private isStopped = false;

  private readonly feature: Feature = {
    hud: [() => ({ order: 3, draw: (frame) => drawStatus(frame, this.client) })],
  };

  constructor(
    private readonly game: Game,
    private readonly level: Level,
    readonly invitation: Invitation & { readonly room: string },
  ) {}

  get confirmed(): Flight {
    return this.isShown ? this.client.confirmed! : this.game.flight;
  }

  get choices(): Choice[] {
    const { client, game } = this;
    if (client.ending) return [this.leaveChoice];
    const { camera } = game.scene;
    const isSeated = client.seat !== null;
    const watchNext = (): void => {
      camera.seat = (camera.seat + 1) % game.flight.level.seatCount;
      game.menus.close();
    };
    const inMatch = [
      isSeated
        ? { label: 'Rematch', choose: () => client.askForRematch() }
        : { label: 'Watch the next', choose: watchNext },
      { label: 'Room', choose: () => game.menus.open(this.screen.element) },
    ];
    return [...(this.pinned ? [] : inMatch), this.leaveChoice];
  }

  /** Call it `exclusively`. The lobby stands before the level as it will start. */
  async begin(): Promise<void> {
    const { game, level, invitation } = this;
    const { relay, levelId, room } = invitation;
    this.client = await openClient(relay, {
      room,
      level,
      openLevel,
      name: readName(),
      token: tokenFor(room),
      ownerKey: readOwnerKey(),
      sample: () => this.sample(),
      listener: this.listener,
    });
    this.screen = new RoomScreen(game, this.client, linkTo(levelId, room), this.leaveChoice);
    this.timer = window.setInterval(() => this.idle(), IDLE_MILLISECONDS);
    try {
      await game.start(new Flight(level), this);
    } catch (error) {
      this.stop();
      throw error;
    }
    game.features.add(this.feature);
    this.pin(this.screen.element);
    this.noteChange();
  }

  advance(): number {
    const { client, game } = this;
    client.update();
    this.screen.refresh();
    for (const { world } of [game.flight, this.confirmed]) setPlayerNames(world, this.names);
    return this.isShown && !client.ending ? client.blend : 1;
  }

  stop(): void {
    const { client, game } = this;
    this.isStopped = true;
    clearInterval(this.timer);
    client.leave();
    if (client.confirmed !== this.handedOver) client.confirmed?.dispose();
    game.features.delete(this.feature);
    game.clock.paused = false;
    this.pin(undefined);
    writeRoomToAddress();
  }

  /** False in the lobby, and while the scene of a new flight is being made. */
  private get isShown(): boolean {
    return this.game.driver === this && this.game.flight === this.client.predicted;
  }

  private get leaveChoice(): Choice {
    const { game, level } = this;
    const leave = (): Promise<void> => game.levels.fly(new Flight(level));
    return { label: 'Leave room', choose: () => void game.exclusively(leave) };
  }

  private get listener(): ClientListener {
    const { game } = this;
    const ifShown =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args): void =>
        void (this.isShown && act(...args));
    return {
      onChange: () => this.noteChange(),
      onFlight: (flight) => void game.exclusively(() => this.show(flight)),
      onTick: ifShown((events) => game.present([...this.lateEvents.splice(0), ...events])),
      beforeRollback: ifShown(() => game.scene.corrections?.beforeRollback()),
      afterRollback: ifShown((events) => {
        game.scene.corrections?.afterRollback();
        this.lateEvents.push(...events);
      }),
      onJump: ifShown(() => {
        this.lateEvents = [];
        game.presentJump();
      }),
      onDesync({ message, isOwn }) {
        console.warn(message);
        if (isOwn || import.meta.env.TOOLS) game.notify(message);
      },
    };
  }

  private async show(flight: Flight): Promise<void> {
    const { game, client } = this;
    if (this.isStopped || flight !== client.predicted) return flight.dispose();
    const watched = game.scene.camera.seat;
    await game.start(flight, this);
    this.lateEvents = [];
    this.pin(undefined);
    game.scene.camera.seat = Math.min(watched, flight.level.seatCount - 1);
    this.noteChange();
  }

  private noteChange(): void {
    const { game, client } = this;
    if (this.isStopped || game.driver !== this) return;
    if (client.ending) return this.showEnding();
    // After a long drop, the room may have started afresh.
    if (client.status === 'lobby' && !this.pinned) this.pin(this.screen.element);

    const { members, seat } = client;
    // A later level of the match may have fewer seats.
    const ownSeat = seat !== null && seat < game.flight.level.seatCount ? seat : undefined;
    if (ownSeat !== game.seat) game.seat = ownSeat;
    this.names = new Map(
      members.flatMap((each) => (each.seat === null ? [] : [[each.seat, each.name]])),
    );
    const news = newsOf(this.members, members, client.me);
    if (news) game.notify(news);
    this.members = members;
  }

  private showEnding(): void {
    const { game, client, invitation } = this;
    const choices = [
      this.isShown && {
        label: 'Fly on alone',
        choose: () => void game.exclusively(() => this.flyOn()),
      },
      { label: 'Join again', choose: () => void enterRoom(game, invitation) },
      this.leaveChoice,
    ].filter((choice) => choice !== false);
    game.menus.close();
    this.pin(endingScreen(client.ending!, this.isShown, choices), { interrupts: this.isShown });
  }

  /** The other seats are empty from here on, so their stand-ins take over. */
  private async flyOn(): Promise<void> {
    const { game, client } = this;
    if (this.isStopped) return;
    const { seat } = game.scene.camera;
    this.handedOver = client.confirmed!;
    await game.levels.fly(this.handedOver);
    setPlayerNames(game.flight.world, new Map());
    game.seat = seat;
    game.isFair = false;
  }

  private pin(screen: HTMLElement | undefined, options?: { interrupts: boolean }): void {
    const { menus } = this.game;
    if (screen) menus.pin(screen, options);
    else if (this.pinned) menus.unpin(this.pinned);
    this.pinned = screen;
  }

  /** The world goes on behind a menu, but its keys are not the ship's. */
  private sample(): Controls {
    const { input, menus } = this.game;
    const controls = input.sample();
    return menus.isOpen || document.hidden ? {} : controls;
  }

  /** In a match the relay's ticks keep the client going, and it flies them as they come. */
  private idle(): void {
    const { client, game } = this;
    if (!document.hidden && !game.isBusy) return;
    if (client.status === 'playing') client.releaseControls();
    else client.update();
  }
}

async function openLevel(path: string): Promise<Level> {
  const { id } = findEntry(await listLevels(), { path });
  const read = await fetchLevel(id, new AbortController().signal, () => {});
  const { level } = await read();
  if (!level) throw new Error(`The level ${path} did not open.`);
  return level;
}
