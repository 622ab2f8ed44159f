/** `check --fly`: flies a level with the autopilot, to find what reading it cannot show. */
import { positionOf, radiusOf } from '../components/body';
import { Target, TargetReached } from '../components/target';
import { NO_ENTITY, type EntityRef, type ListRow, type World } from '../ecs';
import type { Attachment } from '../ecs/attachments';
import type { Place } from '../ecs/element';
import { eventsOfType, Fault, type GameEvent } from '../ecs/events';
import { TICKS_PER_SECOND, type Unfinished } from '../ecs/system';
import { winnersOf } from '../gameplay/ending';
import type { Level } from '../level/level';
import { vec3 } from '../math/vector';
import type { Flight } from '../simulation/flight';
import { describeError } from './boot/errors.js';
import { CrashWatch, type Crash } from '../simulation/crashes';
import { Progress } from './reporter';

/** A level is flown this long after all is achieved, even if that is nothing, to see what follows. */
const AFTER_SECONDS = 5;

/** Longer than a slow ship takes to turn round. */
const STUCK_SECONDS = 20;

/** A ship that rattles against a wall still moves a little: this many times its own radius. */
const RATTLE_RADII = 4;

export interface FlightCheckResult {
  readonly problems: Unfinished[];
  /** What went well, and how long it took. */
  readonly summary: string[];
}

export class FlightCheck {
  private readonly level: Level;
  private readonly routes: Routes;
  /** Where each ship was when it last got anywhere, and when that was. */
  private readonly standstills = new Map<EntityRef, { position: vec3; since: number }>();
  private readonly faults: Unfinished[] = [];
  private readonly crashWatch: CrashWatch;
  /** What each ship that has been watched is called, and its line, for after it is destroyed. */
  private readonly labels = new Map<EntityRef, { name: string; place: Place }>();
  private settledAt: number | undefined;
  private endedAt: number | undefined;

  constructor(private readonly flight: Flight) {
    this.level = flight.level;
    this.routes = new Routes(this.flight.world);
    this.crashWatch = new CrashWatch(this.flight.world);
  }

  /** Stops early at a `<GoTo>`, or once nothing is left to do, and no ship is in danger. */
  fly(seconds: number): FlightCheckResult {
    const { world } = this.flight;
    const progress = new Progress(this.level.path, seconds);
    while (world.time < seconds && !this.flight.nextLevel) {
      if (world.tick % TICKS_PER_SECOND === 0 && this.hasSeenEnough(seconds)) break;
      this.tick();
      progress.show(world.time);
    }
    progress.clear();

    return { problems: this.problems(), summary: this.summary() };
  }

  private tick(): void {
    const { world } = this.flight;
    this.crashWatch.beforeTick();
    for (const ship of this.crashWatch.watched) this.label(ship);
    const events = this.flight.tick();
    this.crashWatch.afterTick(events);
    this.routes.afterTick(events);
    this.watch(world.player);
    for (const { ship } of this.routes.all) this.watch(ship);
    if (world.outcome !== 'running') this.endedAt ??= world.time;

    for (const { entity, time, message, cause, place } of eventsOfType(events, Fault)) {
      // A fault of a script starts with its place, which is printed anyway.
      const reason = place ? message.replace(/^.*?:\d+:\d+: /, '') : message;
      this.faults.push({
        place: place ?? this.placeOf(entity),
        message: `at ${format(time)} s, ${describeError(cause, reason)}`,
      });
    }
  }

  private watch(ship: EntityRef): void {
    const { world } = this.flight;
    if (world.resolve(ship) === undefined) return;

    const position = positionOf(world, ship);
    const last = this.standstills.get(ship);
    if (!last || vec3.distance(position, last.position) > RATTLE_RADII * radiusOf(world, ship)) {
      this.standstills.set(ship, { position, since: world.time });
    }
  }

  private label(ship: EntityRef): void {
    if (this.labels.has(ship)) return;
    this.labels.set(ship, { name: this.nameOf(ship) ?? 'a ship', place: this.placeOf(ship) });
  }

  private nameOf(ref: EntityRef): string | undefined {
    const { world } = this.flight;
    const entity = world.resolve(ref);
    const name = entity === undefined ? undefined : world.nameOf(entity);
    return name ? `"${name}"` : undefined;
  }

  private hasSeenEnough(seconds: number): boolean {
    const { time } = this.flight.world;
    this.settledAt = this.isSettled() ? (this.settledAt ?? time) : undefined;
    if (this.settledAt === undefined || time < this.settledAt + AFTER_SECONDS) return false;
    return this.crashWatch.isAllClear(seconds - time);
  }

  private isSettled(): boolean {
    const { world, simulation } = this.flight;
    // A rule may yet lead on to another level.
    const isAllDone = simulation.unfinished().length === 0 && this.level.exits.length === 0;
    const isMissionOver = world.outcome !== 'running' || isAllDone;
    return isMissionOver && this.unfinishedRoutes().every(({ ship }) => !world.resolve(ship));
  }

  private unfinishedRoutes(): Route[] {
    const { world } = this.flight;
    if (this.flight.nextLevel) return [];
    // Shooting a ship down before it finishes its round may be the very way to win.
    const isExcused = (route: Route): boolean =>
      !route.attachment.enabled || (world.outcome === 'win' && !world.resolve(route.ship));
    return this.routes.all.filter(
      (route) => this.routes.owed(route).length > 0 && !isExcused(route),
    );
  }

  private problems(): Unfinished[] {
    const { world, simulation } = this.flight;
    const routes = this.unfinishedRoutes();
    const goals = world.outcome === 'win' ? [] : simulation.unfinished();
    const after = `after ${format(this.endedAt ?? world.time)} s`;

    const busyShips = routes.map(({ ship }) => ship);
    if (goals.length > 0 && world.outcome === 'running') busyShips.push(world.player);

    // A contest that a stand-in has won was played to its end.
    const isLostUnexplained = world.outcome === 'lose' && goals.length === 0 && !winnersOf(world);
    return [
      ...this.faults,
      ...[...this.crashWatch.crashes.values()].map((crash) => this.crashed(crash)),
      ...routes.map((route) => this.missedTarget(route)),
      ...[...new Set(busyShips)].flatMap((ship) => this.stuckShip(ship)),
      ...goals.map(({ place, message }) => ({ place, message: `${after}, ${message}` })),
      ...(isLostUnexplained
        ? [{ place: this.placeOf(), message: `${after}, the mission is lost` }]
        : []),
    ];
  }

  private crashed({ ship, other, time, speed, isFatal }: Crash): Unfinished {
    const { name, place } = this.labels.get(ship)!;
    const struck = this.labels.get(other)?.name ?? this.nameOf(other) ?? 'a body';
    const end = isFatal ? ', and was destroyed' : '';
    return {
      place,
      message: `at ${format(time)} s, ${name} crashed into ${struck} at ${format(speed)} m/s${end}`,
    };
  }

  /** Targets are taken in order, so only the first that was missed is to blame. */
  private missedTarget(route: Route): Unfinished {
    const { world } = this.flight;
    const [{ place }, ...later] = this.routes.owed(route);
    const which = later.length > 0 ? `this target, or the ${later.length} after it` : 'this target';
    const why = world.resolve(route.ship) ? ` in ${format(world.time)} s` : ': it was destroyed';
    return { place, message: `${route.shipName} never reached ${which}${why}` };
  }

  private stuckShip(ship: EntityRef): Unfinished[] {
    const { world } = this.flight;
    const standstill = world.resolve(ship) ? this.standstills.get(ship) : undefined;
    if (!standstill || world.time - standstill.since < STUCK_SECONDS) return [];

    const where = [...standstill.position].map(format).join(' ');
    const message = `${this.nameOf(ship) ?? 'a ship'} is stuck near ${where} from ${format(standstill.since)} s on`;
    return [{ place: this.placeOf(ship), message }];
  }

  private summary(): string[] {
    const { world, nextLevel } = this.flight;
    const finished = this.routes.all.filter(({ targets }) =>
      targets.every(({ isReached }) => isReached),
    );
    return [
      world.outcome === 'win'
        ? `won in ${format(this.endedAt ?? 0)} s${nextLevel ? `, and on to ${nextLevel}` : ''}`
        : `flown for ${format(world.time)} s`,
      ...finished.map(
        (route) => `${route.shipName} reached every target in ${format(route.progressedAt)} s`,
      ),
    ];
  }

  /** Where the level places a named entity; failing that, its controller, or the first line. */
  private placeOf(ref: EntityRef = NO_ENTITY): Place {
    const { world } = this.flight;
    const entity = world.resolve(ref);
    const name = entity && world.nameOf(entity);
    const prefab = name ? this.level.entities.find((each) => each.name === name) : undefined;
    const attachment = world.controllers.all.find((each) => each.entity === entity);
    return prefab?.place ?? attachment?.places?.self ?? this.level.elements[0].place;
  }
}

function format(value: number): string {
  return value.toFixed(1);
}

/** One ship's list of targets, and how far it has got. */
interface Route {
  readonly ship: EntityRef;
  readonly shipName: string;
  readonly attachment: Attachment;
  readonly targets: readonly RouteTarget[];
  /** When it first reached a target last. */
  progressedAt: number;
}

interface RouteTarget {
  readonly place: Place;
  readonly mark: EntityRef;
  isReached: boolean;
}

/** Follows every ship that has targets, including those spawned on the way. */
class Routes {
  private readonly byAttachment = new Map<Attachment, Route>();

  constructor(private readonly world: World) {
    this.findNew();
  }

  get all(): Route[] {
    return [...this.byAttachment.values()];
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const { entity, index, time } of eventsOfType(events, TargetReached)) {
      for (const route of this.all.filter(({ ship }) => ship === entity)) {
        if (route.targets[index]?.isReached !== false) continue;
        route.targets[index].isReached = true;
        route.progressedAt = time;
      }
    }
    this.findNew();
  }

  /** The targets still to be flown to. One whose mark is destroyed is skipped, so it is not owed. */
  owed({ targets }: Route): RouteTarget[] {
    const hasLostMark = (mark: EntityRef): boolean =>
      mark !== NO_ENTITY && !this.world.resolve(mark);
    return targets.filter(({ isReached, mark }) => !isReached && !hasLostMark(mark));
  }

  private findNew(): void {
    for (const attachment of this.world.controllers.all) {
      if (this.byAttachment.has(attachment)) continue;
      const { controller, entity, self } = attachment;
      const key = Object.keys(controller.lists).find((each) => controller.lists[each] === Target);
      if (!key || !attachment.places) continue;

      const rows = self[key] as ListRow<typeof Target>[];
      const places = attachment.places.lists[key];
      const name = this.world.nameOf(entity);
      this.byAttachment.set(attachment, {
        ship: this.world.refer(entity),
        shipName: name ? `"${name}"` : `a ship with the controller "${attachment.name}"`,
        attachment,
        targets: rows.map(({ mark }, index) => ({ place: places[index], mark, isReached: false })),
        progressedAt: 0,
      });
    }
  }
}
