import { poseOf, positionOf, velocityOf } from '../../../components/body';
import { GatePassed } from '../../../components/effect-events';
import { Order, type OrderValues } from '../../../components/order';
import { Transform } from '../../../components/transform';
import { integer, NO_ENTITY, number, numbers, references } from '../../../ecs';
import type { Entity, Row, Values, World } from '../../../ecs';
import { TICKS_PER_SECOND } from '../../../ecs/system';
import { untransformPoint } from '../../../math/pose';
import { vec3 } from '../../../math/vector';
import { ACTOR, defineCondition, findNamed, isPlayer, named } from '../../conditions';
import type { Marker, Verdict } from '../../conditions';
import type { Step } from '../../step';
import { markerOn } from '../places';

interface Circuit {
  readonly gates: readonly string[];
  readonly radius: number;
  readonly laps: number;
}

/** Times count from the start of the race. */
const STANDINGS = {
  passed: numbers({ doc: 'How many gates each ship has passed: `entity`, then its rivals.' }),
  latest: numbers({ doc: 'When each passed its latest.' }),
  splits: numbers({ doc: 'When `entity` passed each.' }),
  place: integer({ default: 1, doc: 'The rank of `entity`.' }),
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
    rivals: references({ of: 'Entity', doc: 'Ships that race along.' }),
    rank: integer({ default: 1, min: 1, doc: 'It fails once this many rivals have finished.' }),
  },
  state: STANDINGS,
  check({ values: { gates, entity, rivals } }, complain) {
    if (gates.length === 0) complain('<Route> needs at least one gate', 'gates');
    if (rivals.includes(entity)) complain(`"${entity}" cannot be its own rival`, 'rivals');
  },
  begin(world, { values }, self, { beganAt }) {
    const racers = [values.entity, ...values.rivals].map(
      (name, index) => new Racer(world, values, name, self, index),
    );
    const [racer, ...rivals] = racers;
    const isPlayers = isPlayer(world, values.entity);
    const pilots = isPlayers ? rivals : racers;

    function judge(): Verdict {
      // The tick that the race starts in was flown before it, perhaps through this very gate.
      const time = world.time - beganAt / TICKS_PER_SECOND;
      if (time > 0) for (const each of racers) each.update(time);
      for (const pilot of pilots) instruct(world, pilot, pilot.order());
      self.place = 1 + rivals.filter((rival) => rival.isAheadOf(racer)).length;

      if (racer.gatesLeft === 0) return 'met';
      const finishers = rivals.filter((rival) => rival.gatesLeft === 0);
      if (finishers.length < values.rank) return 'open';
      return { failed: `${finishers.map(({ name }) => name).join(', ')} finished ahead.` };
    }

    return {
      text: isPlayers ? 'Fly through the gates' : `See ${values.entity} through the gates`,
      needs: [values.entity, ...values.gates],
      judge,
      end: () => pilots.forEach((pilot) => instruct(world, pilot, { task: 'none' })),
      progress: () => ({ done: racer.passed, total: values.gates.length * values.laps }),
      markers: () => markGates(world, racer),
      order: () => (isPlayers ? racer.order() : { task: 'guard', target: values.entity }),
    };
  },
});

/** How the player stands on a route. */
export interface Race extends Standings {
  readonly step: Step;
  readonly circuit: Circuit;
  readonly racers: number;
}

/** The player's latest route among the steps, leaving out those of one gate with no rivals. */
export function raceIn(world: World, steps: readonly Step[]): Race | undefined {
  const races = steps.flatMap((step) => {
    if (step.node.declaration !== Route || !step.hasBegun) return [];
    const circuit = step.node.values as Values<typeof Route.fields>;
    const racers = 1 + circuit.rivals.length;
    const isRace = circuit.gates.length * circuit.laps > 1 || racers > 1;
    if (!isRace || !isPlayer(world, circuit.entity)) return [];
    return { ...(step.self as Standings), step, circuit, racers };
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
    private readonly index: number,
  ) {}

  get passed(): number {
    return this.standings.passed[this.index] ?? 0;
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
    standings.latest = withEntry(standings.latest, index, time);
    if (index === 0) standings.splits = [...standings.splits, time];
  }

  /** A rival that is destroyed before the finish is ahead of nobody. */
  isAheadOf(other: Racer): boolean {
    if (this.gatesLeft > 0 && this.ship === undefined) return false;
    if (this.gatesLeft !== other.gatesLeft) return this.gatesLeft < other.gatesLeft;
    const { latest } = this.standings;
    if (this.gatesLeft === 0) return latest[this.index] < latest[other.index];
    return this.distanceToGate < other.distanceToGate;
  }

  order(): OrderValues {
    const [target, next] = [this.gate(), this.gate(1)].map((gate) =>
      gate === undefined ? NO_ENTITY : this.world.refer(gate),
    );
    return target ? { task: 'pass', target, next, radius: this.circuit.radius } : { task: 'none' };
  }

  private get distanceToGate(): number {
    return vec3.distance(positionOf(this.world, this.ship!), positionOf(this.world, this.gate()!));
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
