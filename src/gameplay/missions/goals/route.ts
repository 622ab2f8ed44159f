import { poseOf, positionOf, velocityOf } from '../../../components/body';
import { GatePassed } from '../../../components/effect-events';
import { Order, type OrderValues } from '../../../components/order';
import { Transform } from '../../../components/transform';
import { integer, NO_ENTITY, number, references, type Entity, type World } from '../../../ecs';
import { untransformPoint } from '../../../math/pose';
import { vec3 } from '../../../math/vector';
import { ACTOR, defineCondition, findNamed, isPlayer, named } from '../../conditions';
import type { Marker, Verdict } from '../../conditions';
import { markerOn, runOf, type Circuit } from '../run';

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
  check({ values: { gates, entity, rivals } }, complain) {
    if (gates.length === 0) complain('<Route> needs at least one gate', 'gates');
    if (rivals.includes(entity)) complain(`"${entity}" cannot be its own rival`, 'rivals');
  },
  begin(world, node) {
    const { values } = node;
    const racer = new Racer(world, values, values.entity);
    const rivals = values.rivals.map((name) => new Racer(world, values, name));
    const total = racer.gatesLeft;
    const { splits } = racer;
    const race = { node, circuit: values, splits, rank: 1, racers: 1 + rivals.length };
    const isPlayers = isPlayer(world, values.entity);
    const pilots = isPlayers ? rivals : [racer, ...rivals];
    const isRace = total > 1 || rivals.length > 0;
    if (isPlayers && isRace) runOf(world).race = race;

    function judge(): Verdict {
      for (const each of [racer, ...rivals]) each.update();
      for (const pilot of pilots) instruct(world, pilot, pilot.order());
      race.rank = 1 + rivals.filter((rival) => rival.isAheadOf(racer)).length;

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
      progress: () => ({ done: racer.splits.length, total }),
      markers: () => markGates(world, racer),
      order: () => (isPlayers ? racer.order() : { task: 'guard', target: values.entity }),
      memory: () => [racer, ...rivals].flatMap(({ splits }) => [splits.length, ...splits]),
    };
  },
});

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
  /** The time at each gate passed, counted from the start of the race. */
  readonly splits: number[] = [];
  private readonly startTime: number;

  constructor(
    private readonly world: World,
    private readonly circuit: Circuit,
    readonly name: string,
  ) {
    this.startTime = world.time;
  }

  get ship(): Entity | undefined {
    return findNamed(this.world, this.name);
  }

  get gatesLeft(): number {
    return this.circuit.gates.length * this.circuit.laps - this.splits.length;
  }

  /** The gate to pass now, or one `ahead` of it. */
  gate(ahead = 0): Entity | undefined {
    if (ahead >= this.gatesLeft) return undefined;
    const { gates } = this.circuit;
    return named(this.world, gates[(this.splits.length + ahead) % gates.length]);
  }

  /** Notes a gate passed in the last tick. */
  update(): void {
    const { world, ship, circuit, splits } = this;
    const gate = this.gate();
    // The tick that the race starts in was flown before it, perhaps through this very gate.
    if (ship === undefined || gate === undefined || world.time === this.startTime) return;
    if (!hasCrossed(world, ship, gate, circuit.radius)) return;

    world.emit(GatePassed, {
      entity: world.refer(ship),
      position: positionOf(world, gate),
      velocity: velocityOf(world, gate),
      index: splits.length % circuit.gates.length,
      lap: Math.floor(splits.length / circuit.gates.length),
    });
    splits.push(world.time - this.startTime);
  }

  /** A rival that is destroyed before the finish is ahead of nobody. */
  isAheadOf(other: Racer): boolean {
    if (this.gatesLeft > 0 && this.ship === undefined) return false;
    if (this.gatesLeft !== other.gatesLeft) return this.gatesLeft < other.gatesLeft;
    if (this.gatesLeft === 0) return this.splits.at(-1)! < other.splits.at(-1)!;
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
