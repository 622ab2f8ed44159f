import { Container } from 'pixi.js';
import { takenSeats } from '../components/seated';
import type { World } from '../ecs';
import { eventsOfType, Fault, type GameEvent } from '../ecs/events';
import { inSeat, NO_INPUT, type Edit, type InputRecord } from '../ecs/input';
import type { Action } from '../input/action';
import { PlayerInput } from '../input/player-input';
import type { Level } from '../level/level';
import type { LayerFactory } from '../render/layer';
import type { Scene } from '../render/scene';
import type { Flight } from '../simulation/flight';
import { Playback } from '../simulation/replay/playback';
import type { Timeline } from '../simulation/timeline';
import { mergeByLabel } from '../ui/help/actions';
import { MenuStack } from '../ui/menus/menu-stack';
import { ProblemPanel, ProgressBar, Toast } from '../ui/notices/notices';
import { Panels } from '../ui/panels/panels';
import { Bindings } from './bindings';
import { Clock, inSlices } from './clock';
import { describeError } from './errors';
import type { Arrival, Driver, Feature, PageKey, SavedGames, Takeover } from './feature';
import { Levels } from './levels';
import { carryOverStorage } from './storage';

/** These go on from the flight before. */
const CONTINUATIONS: readonly Arrival[] = ['goTo', 'restart', 'checkpoint', 'swapped'];

/** The running page, as features see it. `frame.ts` drives it. */
export class Game {
  readonly features = new Set<Feature>();
  readonly levels = new Levels(this);
  readonly clock = new Clock(() => this.isHeld);
  readonly input: PlayerInput;
  /** Drawn over the scene, in CSS pixels. */
  readonly overlay = new Container();
  readonly menus = new MenuStack();
  readonly panels: Panels;
  readonly problems = new ProblemPanel();
  readonly progress = new ProgressBar();

  /** @internal Those of the running flight. */
  readonly faults: GameEvent<NonNullable<typeof Fault.data>>[] = [];

  flight!: Flight;
  /** Set while a recording flies in place of the player. */
  playback?: Playback;
  /** Set while something else runs the ticks. */
  driver?: Driver;
  /** What `seek` can go to. The features `rewind` and `replay` each keep one. */
  timeline?: Timeline;
  arrival: Arrival = 'opened';
  /** Only a flight that the player flew from its start, at full speed and with no edits, sets a record. */
  isFair = false;
  /** An author's test flight, restarted or not, sets no record and is not autosaved. */
  isTest = false;
  /** What has the page in place of the flight. */
  takeover?: Takeover;
  /** A flight is being made ready or moved on, so frames leave it alone. */
  isBusy = false;
  /** False if something has changed that a paused frame might show. */
  isDrawn = false;

  private readonly toast = new Toast();
  private readonly edits: Edit[] = [];
  private ownSeat?: number;
  private bindings = new Bindings();
  /** Seeks can be asked for faster than they are done; only the last matters. */
  private wantedTick?: number;
  private lastJob: Promise<void> = Promise.resolve();

  constructor(
    readonly scene: Scene,
    readonly canvas: HTMLCanvasElement,
    /** Holds the HTML over the view, which is the part of the window that `panels` leave. */
    readonly root: HTMLElement,
  ) {
    carryOverStorage();
    this.input = new PlayerInput(canvas);
    this.input.state.intercept = (control) => this.press(control);
    this.panels = new Panels(root);
    this.panels.add('top', this.problems.element);
    root.append(this.menus.element, this.progress.element, this.toast.element);
    const resizes = new ResizeObserver(() => this.redraw());
    for (const each of [root, this.toast.element]) resizes.observe(each);
  }

  get hasFlight(): boolean {
    return this.flight !== undefined;
  }

  /** False in a replay or under a `driver`: the player cannot then change the flight or its time. */
  get ownsFlight(): boolean {
    return !this.playback && !this.driver;
  }

  /** The flight as far as it is certain, which is all of it unless a `driver` predicts. */
  get confirmed(): Flight {
    return this.driver?.confirmed ?? this.flight;
  }

  /** The seat that the player flies, counting from 0. Whoever only watches has none. */
  get seat(): number | undefined {
    return this.ownSeat;
  }

  /** The view and the controls go to that seat. The world learns who is seated from its input. */
  set seat(seat: number | undefined) {
    this.ownSeat = seat;
    if (seat !== undefined) this.scene.camera.seat = seat;
    this.bindings = new Bindings();
    if (seat !== undefined) this.bindings.learn(this.flight.world, seat);
    this.input.bind(this.bindings.actions);
  }

  /** True if edits wait for the next tick. */
  get hasEdits(): boolean {
    return this.edits.length > 0;
  }

  /** Missing if no feature keeps saved games. */
  get saves(): SavedGames | undefined {
    return [...this.features].find((feature) => feature.saves)?.saves;
  }

  /** What the level lets the player do, on the player's own controls. Replaced, never changed. */
  get actions(): readonly Action[] {
    return this.input.keymap.bindings;
  }

  /** The page's keys that the level has left free, with the player's changes. */
  get keys(): PageKey[] {
    const keys = [...this.features].flatMap((feature) => feature.keys ?? []);
    return this.input.keymap.pageKeys(keys);
  }

  /** The same keys, as the help lists them. */
  get pageActions(): Action[] {
    return mergeByLabel(this.keys.map(({ label, code }) => ({ label, controls: [code] })));
  }

  /** Runs a job that replaces the flight or jumps in time. One runs at a time, with no frames. */
  exclusively(job: () => Promise<void>): Promise<void> {
    this.lastJob = this.lastJob.then(async () => {
      this.isBusy = true;
      await job().catch((error) => this.reportError(error));
      this.isBusy = false;
      this.progress.hide();
      this.redraw();
    });
    return this.lastJob;
  }

  /** Replaces the running flight, unless the new one cannot be shown. Call it `exclusively`. */
  async start(
    flight: Flight,
    source?: Playback | Driver,
    arrival: Arrival = source instanceof Playback ? 'replay' : source ? 'driven' : 'opened',
  ): Promise<void> {
    const [playback, driver] = source instanceof Playback ? [source] : [undefined, source];
    try {
      await this.show(flight, arrival === 'swapped');
    } catch (error) {
      flight.dispose();
      throw error;
    }

    this.endTakeover();
    this.setDriver(driver);
    this.flight?.dispose();
    this.flight = flight;
    this.playback = playback;
    this.timeline = undefined;
    this.arrival = arrival;
    this.isTest = arrival === 'test' || (this.isTest && CONTINUATIONS.includes(arrival));
    this.isFair = !this.isTest && ['opened', 'newGame', 'goTo', 'restart'].includes(arrival);
    this.edits.length = this.faults.length = 0;
    // A world that was saved alone is flown on from the same seat.
    this.seat = source ? undefined : (takenSeats(flight.world)[0] ?? 0);
    if (source) this.scene.camera.seat = playback?.recording.seat ?? 0;
    this.input.state.forgetTaps();
    this.problems.set('flight', []);
    if (arrival !== 'swapped') this.menus.close();
    for (const feature of this.features) feature.start?.(flight);
  }

  /**
   * Gives the page to one feature, until the next flight starts. Time stops; the HUD, menus, panels,
   * keys and sound go; and the scene shrinks to the view that the new panels leave.
   */
  takeOver(takeover: Takeover): void {
    this.endTakeover();
    this.setDriver(undefined);
    this.takeover = takeover;
    this.scene.camera.rig = takeover.placeCamera;
    this.menus.close();
    this.input.mouse.letGo();
    this.input.bind([]);
    this.problems.set('level', []);
    this.problems.set('flight', []);
    this.panels.cover(takeover.element, this.canvas, [this.problems.element, this.toast.element]);
    for (const feature of this.features) feature.suspend?.();
    this.redraw();
  }

  /** During a takeover, shows a world that nobody flies. `layers` follow those of the features. */
  async preview(world: World, level: Level, layers: readonly LayerFactory[] = []): Promise<void> {
    await this.scene.show(world, level, [...this.layers, ...layers]);
    this.redraw();
  }

  /** @internal Makes the scene afresh, with the features' layers as they are now. */
  show({ world, level }: Flight, keepsView = false): Promise<void> {
    const onProgress = (done: number): void => this.progress.show('Preparing', done);
    return this.scene.show(world, level, this.layers, onProgress, keepsView);
  }

  /** Plays one tick, from the player's input or the recording. */
  tick(): void {
    if (this.isAtEnd || this.driver) return;
    this.present(this.advance(this.playback ? NO_INPUT : this.takeInput()));
  }

  /** Shows the scene and the features a tick that has just been played. */
  present(events: readonly GameEvent[]): void {
    this.observe(events);
    this.redraw();
    for (const feature of this.features) feature.afterTick?.(events);
  }

  /** Jumps ahead, by default on the recording's input or none. Call it `exclusively`. */
  async skip(
    ticks: number,
    step = (): readonly GameEvent[] => this.advance(NO_INPUT),
  ): Promise<void> {
    await inSlices(
      ticks,
      () => this.observe(step()),
      (done) => this.progress.show('Simulating', done),
    );
    this.clock.blend = 1;
  }

  /** Goes to one of `flight.ticks`, or as near as the `timeline` reaches. It then sets no record. */
  seek(tick: number): Promise<void> {
    const { timeline } = this;
    this.wantedTick = tick;
    return this.exclusively(async () => {
      if (!timeline || timeline !== this.timeline || tick !== this.wantedTick) return;
      this.isFair = false;
      this.edits.length = 0;
      const ticksLeft = timeline.jumpTowards(tick);
      this.scene.afterJump();
      await this.skip(ticksLeft, () => timeline.step());
      this.tellOfJump();
    });
  }

  /** Shows the scene and the features that the world is at another time. */
  presentJump(): void {
    this.scene.afterJump();
    this.tellOfJump();
  }

  /** The edit goes into the next tick's input, so it is recorded like a key. */
  queueEdit(edit: Edit): void {
    if (this.driver) this.notify('A shared flight cannot be edited');
    else this.edits.push(edit);
  }

  notify(text: string): void {
    this.toast.show(text);
  }

  /** @internal */
  async reportError(error: unknown, message?: string): Promise<void> {
    this.problems.report(await describeError(error, message));
  }

  /** A paused page draws only now and then, unless it is told of a change. */
  redraw(): void {
    this.isDrawn = false;
  }

  private get layers(): LayerFactory[] {
    return [...this.features].flatMap((feature) => feature.layers ?? []);
  }

  private endTakeover(): void {
    this.takeover?.dispose();
    this.takeover = this.scene.camera.rig = undefined;
    this.panels.uncover();
  }

  /** The recording has run out, or the next level is awaited. */
  private get isAtEnd(): boolean {
    return this.playback?.isDone ?? this.flight?.nextLevel !== undefined;
  }

  private get isHeld(): boolean {
    const isUnseen = document.hidden || this.scene.isLost;
    return this.isBusy || this.menus.isOpen || isUnseen || this.isAtEnd || !!this.takeover;
  }

  /** Plays one tick on the recording, or else on this input. */
  private advance(input: InputRecord): readonly GameEvent[] {
    const { playback, flight, timeline } = this;
    const events = playback?.step() ?? flight.tick(input);
    timeline?.note(playback ? undefined : input);
    return events;
  }

  private takeInput(): InputRecord {
    if (this.edits.length > 0 || this.clock.isSlowed) this.isFair = false;
    const controls = this.input.sample();
    const input = this.seat ? inSeat(this.seat, controls) : { controls };
    return this.edits.length > 0 ? { ...input, edits: this.edits.splice(0) } : input;
  }

  private setDriver(driver: Driver | undefined): void {
    if (driver !== this.driver) this.driver?.stop();
    this.driver = driver;
    this.clock.isDriven = driver !== undefined;
  }

  private tellOfJump(): void {
    for (const feature of this.features) {
      if (feature.afterJump) feature.afterJump();
      else feature.start?.(this.flight);
    }
  }

  private observe(events: readonly GameEvent[]): void {
    this.scene.afterTick(events);
    if (this.seat !== undefined && this.bindings.learn(this.flight.world, this.seat)) {
      this.input.bind(this.bindings.actions);
    }
    for (const fault of eventsOfType(events, Fault)) {
      this.faults.push(fault);
      void this.reportError(fault.cause, fault.message);
    }
  }

  /** True if the page has a use for the control. */
  private press(control: string): boolean {
    this.redraw();
    if (this.takeover) return false;
    if (this.menus.navigate(control)) return true;

    const isFlying = this.hasFlight && this.arrival !== 'title';
    const key = this.keys.find(({ code, isGlobal }) => code === control && (isFlying || isGlobal));
    key?.press();
    return key !== undefined;
  }
}
