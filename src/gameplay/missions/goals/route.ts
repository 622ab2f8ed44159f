import { poseOf, positionOf, velocityOf } from '../../../components/body';
import { GatePassed } from '../../../components/effect-events';
import { Order, type OrderValues } from '../../../components/order';
import { PlayerList } from '../../../components/player';
import { isSeatLost, seatCountOf, takenSeats } from '../../../components/seated';
import { Transform } from '../../../components/transform';
import { integer, NO_ENTITY, number, numbers, references } from '../../../ecs';
import type { Entity, Row, Values, World } from '../../../ecs';
import { TICKS_PER_SECOND } from '../../../ecs/system';
import { untransformPoint } from '../../../math/pose';
import { vec3 } from '../../../math/vector';
import {
  ACTOR,
  defineCondition,
  findNamed,
  isPlayer,
  named,
  PLAYER,
  PLAYERS,
} from '../../conditions';
import type { Marker, Verdict } from '../../conditions';
import { setWinners } from '../../ending';
import type { Step } from '../../step';
import { markerOn } from '../places';

interface Circuit {
  readonly gates: readonly string[];
  readonly radius: number;
  readonly laps: number;
}

interface Entries {
  readonly entity: string;
  readonly rivals: readonly string[];
}

/** Racers are numbered as `namesOf` lists them, and times count from the start of the race. */
const STANDINGS = {
  passed: numbers({ doc: 'How many gates each racer has passed.' }),
  passers: numbers({ doc: 'The racer of each pass so far.' }),
  times: numbers({ doc: 'The time of each pass.' }),
  places: numbers({ doc: 'The rank of each racer.' }),
};

type Standings = Row<typeof STANDINGS>;

export const Route = defineCondition({
  tag: 'Route',
  doc: 'A ship flies through gates in order. The pilots of rivals, and of `entity`, are ordered round it.',
  fields: {
    gates: references({ of: 'Entity', doc: 'In order. Each is a disc that faces along its X.' }),
    radius: number({ default: 20, above: 0, unit: 'm', doc: 'Of the opening of a gate.' }),
    laps: integer({ default: 1, min: 1, doc: 'How many times round.' }),
    entity: ACTOR,
    players: PLAYERS,
    rivals: references({
      of: 'Entity',
      doc: "Ships that race along. A seat's ship is one while the seat is empty.",
    }),
    rank: integer({ default: 1, min: 1, doc: 'It fails once this many rivals have finished.' }),
    grace: number({
      default: 0,
      min: 0,
      unit: 's',
      doc: 'How long the other players have to finish, once one has.',
    }),
  },
  state: STANDINGS,
  isShared: true,
  check({ values: { gates, entity, rivals } }, complain) {
    if (gates.length === 0) complain('<Route> needs at least one gate', 'gates');
    if (rivals.includes(entity)) complain(`"${entity}" cannot be its own rival`, 'rivals');
  },
  begin(world, { values }, self, { beganAt }) {
    const racers = namesOf(world, values).map(
      (name, index) => new Racer(world, values, name, self, index),
    );
    const isPlayers = isPlayer(world, values.entity);
    const isOpenToAll = values.entity === PLAYER && seatCountOf(world) > 1;
    const racerOf = (seat: number): Racer => racers[isOpenToAll ? seat : 0];
    const entrants = (): Racer[] => (isOpenToAll ? takenSeats(world).map(racerOf) : [racers[0]]);
    const rivals = (): Racer[] =>
      racers.filter((each) => values.rivals.includes(each.name) && !entrants().includes(each));
    const pilots = (): Racer[] => (isPlayers ? rivals() : racers);

    function judge(): Verdict {
      const field = [...entrants(), ...rivals()];
      // The tick that the race starts in was flown before it, perhaps through this very gate.
      const time = world.time - beganAt / TICKS_PER_SECOND;
      if (time > 0) for (const each of field) each.update(time);
      for (const pilot of pilots()) instruct(world, pilot, pilot.order());
      self.places = racers.map(
        (racer) => 1 + field.filter((other) => other.isAheadOf(racer)).length,
      );

      const finishers = entrants().filter(hasFinished);
      if (finishers.length > 0) return judgeFinish(finishers, time);
      const ahead = rivals().filter(hasFinished);
      if (ahead.length < values.rank) return 'open';
      return { failed: `${ahead.map(({ name }) => name).join(', ')} finished ahead.` };
    }

    function judgeFinish(finishers: readonly Racer[], time: number): Verdict {
      if (!isOpenToAll) return 'met';
      const first = Math.min(...finishers.map(({ latest }) => latest));
      const isAwaited = ({ index, gatesLeft }: Racer): boolean =>
        gatesLeft > 0 && !isSeatLost(world, index);
      const hasTime = values.players === 'all' || time < first + values.grace;
      if (hasTime && entrants().some(isAwaited)) return 'open';

      // With no rivals it is a way to fly together, and not a race.
      if (values.rivals.length === 0) return 'met';
      const seats = finishers.map(({ index }) => index);
      setWinners(
        world,
        seats.filter((seat) => self.places[seat] <= values.rank),
      );
      return 'met';
    }

    return {
      text: isPlayers ? 'Fly through the gates' : `See ${values.entity} through the gates`,
      needs: isOpenToAll ? values.gates : [values.entity, ...values.gates],
      judge,
      end: () => pilots().forEach((pilot) => instruct(world, pilot, { task: 'none' })),
      progress: (seat) => ({
        done: racerOf(seat).passed,
        total: values.gates.length * values.laps,
      }),
      markers: (seat) => markGates(world, racerOf(seat)),
      order: (seat) =>
        isPlayers ? racerOf(seat).order() : { task: 'guard', target: values.entity },
    };
  },
});

/** `entity`, or else each seat's ship, and then the other rivals. */
function namesOf(world: World, { entity, rivals }: Entries): string[] {
  const ships = world.resource(PlayerList).map((player) => player.entity);
  return [...new Set([...(entity === PLAYER && ships.length > 1 ? ships : [entity]), ...rivals])];
}

function hasFinished({ gatesLeft }: Racer): boolean {
  return gatesLeft === 0;
}

/** How a player stands on a route. */
export interface Race {
  readonly step: Step;
  readonly circuit: Circuit;
  readonly racers: number;
  readonly place: number;
  /** When the player passed each gate. */
  readonly splits: readonly number[];
}

/** A seat's latest route among the steps, leaving out those of one gate with no rivals. */
export function raceIn(world: World, steps: readonly Step[], seat: number): Race | undefined {
  const races = steps.flatMap((step) => {
    if (step.node.declaration !== Route || !step.hasBegun) return [];
    const circuit = step.node.values as Values<typeof Route.fields>;
    const { entity, gates, laps, rivals } = circuit;
    if ((gates.length * laps === 1 && rivals.length === 0) || !isPlayer(world, entity)) return [];

    const { passers, times, places } = step.self as Standings;
    const own = entity === PLAYER ? seat : 0;
    const isRacing = (name: string, index: number): boolean =>
      index === own || rivals.includes(name) || (entity === PLAYER && world.input.isTaken(index));
    return {
      step,
      circuit,
      racers: namesOf(world, circuit).filter(isRacing).length,
      place: places[own] ?? 1,
      splits: times.filter((_, pass) => passers[pass] === own),
    };
  });
  return races.sort((a, b) => a.step.beganAt - b.step.beganAt).at(-1);
}

function instruct(world: World, { ship }: Racer, order: OrderValues): void {
  if (ship !== undefined) world.add(ship, Order, order);
}

function markGates(world: World, racer: Racer): Marker[] {
  return [racer.gate(), racer.gate(1)].flatMap((gate, ahead) =>
    gate === undefined ? [] : { ...markerOn(world, gate), upcoming: ahead > 0 },
  );
}

/** One ship's way round a circuit. */
class Racer {
  constructor(
    private readonly world: World,
    private readonly circuit: Circuit,
    readonly name: string,
    private readonly standings: Standings,
    readonly index: number,
  ) {}

  get passed(): number {
    return this.standings.passed[this.index] ?? 0;
  }

  /** When it passed its latest gate. */
  get latest(): number {
    const { passers, times } = this.standings;
    return times[passers.lastIndexOf(this.index)];
  }

  get ship(): Entity | undefined {
    return findNamed(this.world, this.name);
  }

  get gatesLeft(): number {
    return Math.max(0, this.circuit.gates.length * this.circuit.laps - this.passed);
  }

  /** The gate to pass now, or one `ahead` of it. */
  gate(ahead = 0): Entity | undefined {
    if (ahead >= this.gatesLeft) return undefined;
    const { gates } = this.circuit;
    return named(this.world, gates[(this.passed + ahead) % gates.length]);
  }

  /** Notes a gate passed in the last tick. */
  update(time: number): void {
    const { world, ship, circuit, standings, index, passed } = this;
    const gate = this.gate();
    if (ship === undefined || gate === undefined) return;
    if (!hasCrossed(world, ship, gate, circuit.radius)) return;

    world.emit(GatePassed, {
      entity: world.refer(ship),
      position: positionOf(world, gate),
      velocity: velocityOf(world, gate),
      index: passed % circuit.gates.length,
      lap: Math.floor(passed / circuit.gates.length),
    });
    standings.passed = withEntry(standings.passed, index, passed + 1);
    standings.passers = [...standings.passers, index];
    standings.times = [...standings.times, time];
  }

  /** A rival that is destroyed before the finish is ahead of nobody. */
  isAheadOf(other: Racer): boolean {
    if (this.gatesLeft > 0 && this.ship === undefined) return false;
    if (this.gatesLeft !== other.gatesLeft) return this.gatesLeft < other.gatesLeft;
    if (this.gatesLeft === 0) return this.latest < other.latest;
    return this.distanceToGate < other.distanceToGate;
  }

  order(): OrderValues {
    const [target, next] = [this.gate(), this.gate(1)].map((gate) =>
      gate === undefined ? NO_ENTITY : this.world.refer(gate),
    );
    return target ? { task: 'pass', target, next, radius: this.circuit.radius } : { task: 'none' };
  }

  private get distanceToGate(): number {
    const { world, ship } = this;
    if (ship === undefined) return Infinity;
    return vec3.distance(positionOf(world, ship), positionOf(world, this.gate()!));
  }
}

/** A copy of the list, filled up with zeros if it is too short. */
function withEntry(list: readonly number[], index: number, value: number): number[] {
  const length = Math.max(list.length, index + 1);
  return Array.from({ length }, (_, at) => (at === index ? value : (list[at] ?? 0)));
}

/** True if the last tick's path went through the disc that faces along the gate's X, either way. */
function hasCrossed(world: World, ship: Entity, gate: Entity, radius: number): boolean {
  const { previousPosition, previousRotation } = world.get(gate, Transform);
  const from = untransformPoint(vec3.create(), world.get(ship, Transform).previousPosition, {
    position: previousPosition,
    rotation: previousRotation,
  });
  const to = untransformPoint(vec3.create(), positionOf(world, ship), poseOf(world, gate));
  if (from[0] < 0 === to[0] < 0) return false;

  const crossing = vec3.lerp(from, from, to, from[0] / (from[0] - to[0]));
  return vec3.length(crossing) <= radius;
}
