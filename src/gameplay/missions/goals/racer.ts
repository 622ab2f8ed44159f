import { poseOf, positionOf, velocityOf } from '../../../components/body';
import { GatePassed } from '../../../components/effect-events';
import type { OrderValues } from '../../../components/order';
import { Transform } from '../../../components/transform';
import { NO_ENTITY } from '../../../ecs';
import type { Entity, World } from '../../../ecs';
import { untransformPoint } from '../../../math/pose';
import { vec3 } from '../../../math/vector';
import { findNamed, named } from '../../conditions';
import type { Circuit } from '../run';

/** One ship's way round a circuit. */
export class Racer {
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
