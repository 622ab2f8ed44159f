/** The state of a run as plain data, for `--json`, `window.driftwing` and tests. */
import { angularVelocityOf, positionOf, rotationOf, velocityOf } from '../components/body';
import { Joint } from '../components/joint';
import type { Entity, World } from '../ecs';
import { Fault, type GameEvent } from '../ecs/events';
import type { Outcome } from '../ecs/world';
import type { Level } from '../level/level';
import { fileStem } from './level-identity';
import type { Simulation } from './simulation';
import { variablesOf, type VariableValues } from './variables';

/** In world axes, metres and radians. A rotation is a quaternion. */
export interface EntityReport {
  position: number[];
  rotation: number[];
  velocity: number[];
  angularVelocity: number[];
}

/** An event, with its parties by name and the fields that it reports. */
export interface EventReport {
  time: number;
  type: string;
  entity?: string;
  other?: string;
  [detail: string]: unknown;
}

/** The state of a flight as plain data, as `driftwing run --json` prints it. */
export interface Report {
  /** The level's file name, without folder or ending. `tick` and `time` count within it. */
  level: string;
  tick: number;
  time: number;
  hash: string;
  outcome: Outcome;
  /** Joints are not counted. */
  entityCount: number;
  /** The living entities that have a name. */
  entities: Record<string, EntityReport>;
  /** Each `<Variable>` of the level. */
  variables: VariableValues;
  events: EventReport[];
}

export function makeReport(
  simulation: Simulation,
  level: Level,
  events: readonly EventReport[],
): Report {
  const { world } = simulation;
  const named = [...world.entities.named];
  return {
    level: fileStem(level.path),
    tick: world.tick,
    time: world.time,
    hash: simulation.hash(),
    outcome: world.outcome,
    entityCount: world.entities.count - world.query(Joint).length,
    entities: Object.fromEntries(
      named.map(([name, entity]) => [name, reportEntity(world, entity)]),
    ),
    variables: variablesOf(world),
    events: [...events],
  };
}

/** Keeps the events that belong in a report. */
export function reportEvents(events: readonly GameEvent[]): EventReport[] {
  return events.filter(isReported).map(reportEvent);
}

function isReported({ type, entity, entityName, otherName }: GameEvent): boolean {
  const amongUnnamed = entity !== undefined && !entityName && !otherName;
  return type === Fault || (type.reported !== undefined && !amongUnnamed);
}

function reportEvent(event: GameEvent): EventReport {
  const details = event.type.reported!.map((key) => [key, event[key as keyof GameEvent]]);
  return {
    time: event.time,
    type: event.type.name,
    entity: event.entityName,
    other: event.otherName,
    ...Object.fromEntries(details),
  };
}

function reportEntity(world: World, entity: Entity): EntityReport {
  return {
    position: [...positionOf(world, entity)],
    rotation: [...rotationOf(world, entity)],
    velocity: [...velocityOf(world, entity)],
    angularVelocity: [...angularVelocityOf(world, entity)],
  };
}
