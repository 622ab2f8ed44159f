/** Decides how fast time may run. The clock does the rest, with more of the usual ticks. */
import { positionOf, radiusOf, velocityOf } from '../../components/body';
import { Gravity } from '../../components/gravity';
import { RigidBody } from '../../components/rigid-body';
import type { Entity, World } from '../../ecs';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { vec3 } from '../../math/vector';
import type { Clock } from '../../page/clock';
import { carriedMassOf } from '../../physics/joints/craft';
import { sweep } from '../../physics/queries';
import { inputLimits, measureAltitude, obstaclesFor, velocityAt } from '../../steering';
import type { Forecaster } from './forecaster';

const RATES = [1, 2, 5, 10, 25, 50, 100, 250, 1000];

/** Warp ends at least this long before an impact, and earlier if the ship needs longer to stop. */
const WARNING_SECONDS = 10;
const CHECK_TICKS = 15;
/** Slower than this against a body, in m/s, a ship is resting on it or keeping by it. */
const HARMLESS_SPEED = 0.5;

/** The time warp of one flight. */
export class TimeWarp {
  private readonly rates: readonly number[];

  constructor(
    private readonly world: World,
    private readonly clock: Pick<Clock, 'warp'>,
    private readonly forecaster: Forecaster,
    maxRate: number,
  ) {
    this.rates = [...RATES.filter((rate) => rate < maxRate), maxRate];
    clock.warp = 1;
  }

  /** Goes a step faster, or says why not. */
  faster(): string | undefined {
    const hazard = this.findHazard();
    if (!hazard) this.step(1);
    return hazard;
  }

  slower(): void {
    this.step(-1);
  }

  /** Call it after each tick. If it ends the warp, it says why. */
  afterTick(isSteering: boolean): string | undefined {
    const { world, clock } = this;
    if (clock.warp === 1) return undefined;
    const isDue = world.tick % CHECK_TICKS === 0 || world.outcome !== 'running';
    const hazard = isSteering ? 'the controls are in use' : isDue ? this.findHazard() : undefined;
    if (hazard) clock.warp = 1;
    return hazard;
  }

  private step(direction: number): void {
    const { rates, clock } = this;
    clock.warp = rates[rates.indexOf(clock.warp) + direction] ?? clock.warp;
  }

  private findHazard(): string | undefined {
    const { world } = this;
    const ship = world.resolve(world.player);
    if (ship === undefined || world.outcome !== 'running') return 'the flight is over';
    if (!world.has(ship, RigidBody)) return undefined;
    return this.nearsGround(ship) || nearsBody(world, ship) ? 'impact ahead' : undefined;
  }

  private nearsGround(ship: Entity): boolean {
    const { world } = this;
    const { impact } = this.forecaster.pathOf(world, ship, TICKS_PER_SECOND);
    if (!impact || isResting(world, ship)) return false;
    const stopping = impact.speed / (thrustOf(world, ship) || Infinity);
    return impact.time - world.time < WARNING_SECONDS + stopping;
  }
}

/** The greatest acceleration that the player's controls can give the ship, in m/s². */
export function thrustOf(world: World, ship: Entity): number {
  const force = inputLimits(world, ship)?.force;
  if (!force) return 0;
  return Math.max(...[...force.min, ...force.max].map(Math.abs)) / carriedMassOf(world, ship);
}

function isResting(world: World, ship: Entity): boolean {
  const altitude = measureAltitude(world, ship);
  if (!altitude) return false;
  const speed = Math.hypot(altitude.climb, ...altitude.drift);
  return speed < HARMLESS_SPEED && altitude.height < 0.1 * radiusOf(world, ship);
}

/** Bodies that are near each other fall alike, so a straight line finds those. */
function nearsBody(world: World, ship: Entity): boolean {
  const [position, velocity] = [positionOf(world, ship), velocityOf(world, ship)];
  const { ignore, filter } = obstaclesFor({ world, entity: ship });
  const isThreat = (body: Entity): boolean =>
    !world.has(body, Gravity) &&
    vec3.distance(velocity, velocityAt(world, body, position)) > HARMLESS_SPEED &&
    filter(body);
  const path = { position, velocity, seconds: WARNING_SECONDS, radius: radiusOf(world, ship) };
  return sweep(world, path, { ignore, filter: isThreat }) !== undefined;
}
