import { positionOf, velocityOf } from '../../components/body';
import { Membership } from '../../components/membership';
import { defineEvent, defineResource, reference } from '../../ecs';
import type { ElementNode, Entity, EntityRef, World } from '../../ecs';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Marker } from '../conditions';
import type { Step } from './step';

export interface ShownMessage {
  readonly text: string;
  readonly time: number;
  readonly seconds: number;
}

export interface Result {
  readonly outcome: 'win' | 'lose';
  readonly reason: string;
  readonly time: number;
}

export interface Circuit {
  readonly gates: readonly string[];
  readonly radius: number;
  readonly laps: number;
}

/** How the player stands on a route. */
export interface Race {
  /** The `<Route>` element. */
  readonly node: ElementNode;
  readonly circuit: Circuit;
  readonly splits: readonly number[];
  readonly rank: number;
  readonly racers: number;
}

export const MissionEnded = defineEvent<Omit<Result, 'time'>>('mission', {
  reported: ['outcome', 'reason'],
});

/** What a world knows of its mission. */
export class Run {
  /** The mission and every step in it, as the level writes them. None if the level has no mission. */
  steps: readonly Step[] = [];
  readonly messages: ShownMessage[] = [];
  /** Who bears each name, or did. */
  readonly bearers = new Map<string, EntityRef>();
  /** The player's latest route, unless that is one gate with no rivals. */
  race?: Race;
  result?: Result;

  /** Everyone who has been in each group, living or not. */
  private readonly rosters = new Map<string, EntityRef[]>();

  constructor(private readonly world: World) {}

  begin(mission: Step): void {
    const { world } = this;
    this.steps = mission.subtree;
    for (const [name, entity] of world.entities.named) this.bearers.set(name, world.refer(entity));

    const { groups } = world.readColumns(Membership);
    for (const entity of world.query(Membership)) {
      for (const group of groups[entity]) this.roster(group).push(world.refer(entity));
    }
  }

  roster(group: string): EntityRef[] {
    return this.rosters.get(group) ?? this.rosters.set(group, []).get(group)!;
  }

  /** Only the first ending counts. */
  end(outcome: Result['outcome'], reason: string): void {
    if (this.result) return;
    this.result = { outcome, reason, time: this.world.time };
    this.world.outcome = outcome;
    this.world.emit(MissionEnded, { outcome, reason });
  }
}

const MissionRun = defineResource({
  name: 'Mission',
  create: (world) => new Run(world),
  save: ({ steps }) =>
    steps.map(({ status, beganAt, goal }) => [status, beganAt, goal?.memory?.()]),
  restore() {},
});

export function runOf(world: World): Run {
  return world.resource(MissionRun);
}

export function stepOf(world: World, node: ElementNode): Step {
  return runOf(world).steps.find((step) => step.node === node)!;
}

/** Some entities, by their own names and by those of their groups. */
export interface Selection {
  readonly entity: readonly string[];
  readonly group: readonly string[];
}

/** Everyone selected who has been in the level so far, once each, living or not. */
export function membersOf(world: World, { entity, group }: Selection): EntityRef[] {
  const run = runOf(world);
  const members = [
    ...entity.flatMap((name) => run.bearers.get(name) ?? []),
    ...group.flatMap((name) => run.roster(name)),
  ];
  return [...new Set(members)];
}

export function livingMembers(world: World, selection: Selection): Entity[] {
  return membersOf(world, selection).flatMap((member) => world.resolve(member) ?? []);
}

export const MARK = reference({
  of: 'Entity',
  default: '',
  doc: 'An entity that the place moves with.',
});

/** Where a place is now, and how it moves. If its mark is gone, it counts from the origin. */
export function findPlace(
  world: World,
  { position, mark }: { position: ReadonlyVec3; mark: string },
): { position: ReadonlyVec3; velocity: ReadonlyVec3 } {
  const entity = world.find(mark);
  if (entity === undefined) return { position, velocity: ZERO };
  return {
    position: vec3.add(vec3.create(), positionOf(world, entity), position),
    velocity: velocityOf(world, entity),
  };
}

export function markerOn(world: World, entity: Entity): Marker {
  return { entity: world.refer(entity), position: positionOf(world, entity) };
}
