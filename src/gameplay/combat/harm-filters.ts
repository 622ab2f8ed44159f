/** Lets a game's own components and controllers change harm before it lands. */
import { defineResource } from '../../ecs';
import type { Entity, EntityRef, Row, SelfOf, World } from '../../ecs';
import type { Component } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import { Fault } from '../../ecs/events';
import type { ReadonlyVec3 } from '../../math/vector';
import { withAncestors } from './nesting';

/** Harm on its way to an entity. */
export interface Harm {
  /** What it will take off. Change this, or set it to 0 to stop it. */
  points: number;
  /** The entity that loses them. */
  readonly victim: Entity;
  /** `shot`, `missile`, `laser` or `impact`; from code, any word, or else `other`. */
  readonly cause: string;
  /** The ship that fired, or the body that was run into. It may be gone, or `NO_ENTITY`. */
  readonly attacker: EntityRef;
  /** Where it lands, in the world. */
  readonly position?: ReadonlyVec3;
  /** Out of the surface there. */
  readonly normal?: ReadonlyVec3;
}

/** `entity` has the component or controller, and `self` is its row. It is the victim, or holds it. */
export type HarmFilter<Self> = (world: World, entity: Entity, self: Self, harm: Harm) => void;

type Filtering = (Component | Controller) & { filterHarm: HarmFilter<object> };

/** Shows a component or controller all harm to its entity and what is nested in that, to change. */
export function withHarmFilter<C extends Component>(
  component: C,
  filter: HarmFilter<Row<C['fields'] & C['state']>>,
): C;
export function withHarmFilter<C extends Controller>(
  controller: C,
  filter: HarmFilter<SelfOf<C>>,
): C;
export function withHarmFilter(declaration: object, filterHarm: HarmFilter<never>): object {
  return Object.assign(declaration, { filterHarm });
}

/** Runs the filters from the victim's root inwards, and those of one entity by tag. */
export function filterHarm(world: World, harm: Harm): void {
  for (const entity of withAncestors(world, harm.victim).reverse()) {
    const filtering = world.entities
      .declarationsOn(entity)
      .filter((each): each is Filtering => 'filterHarm' in each)
      .sort((a, b) => (a.tag < b.tag ? -1 : 1));
    for (const part of filtering) {
      for (const self of rowsOf(world, entity, part)) {
        if (harm.points > 0) runGuarded(world, part, entity, self, harm);
      }
    }
  }
}

function rowsOf(world: World, entity: Entity, part: Component | Controller): object[] {
  if (part.type === 'component') return world.has(entity, part) ? [world.get(entity, part)] : [];
  return world.controllers
    .find(entity, part)
    .filter(({ enabled }) => enabled)
    .map(({ self }) => self);
}

/** The tags whose filters have gone wrong. */
const BrokenFilters = defineResource({
  name: 'BrokenHarmFilters',
  create: () => new Set<string>(),
});

/** Two filters that each send harm back would never end. */
const MAX_DEPTH = 8;
let depth = 0;

/** A filter that throws is reported and switched off, as a controller is. */
function runGuarded(world: World, part: Filtering, entity: Entity, self: object, harm: Harm): void {
  const broken = world.resource(BrokenFilters);
  if (broken.has(part.tag)) return;

  const { points } = harm;
  try {
    if (++depth > MAX_DEPTH) throw new Error('harm that it does keeps coming back to it');
    part.filterHarm(world, entity, self, harm);
    if (typeof harm.points !== 'number' || Number.isNaN(harm.points)) {
      throw new Error(`it set the points to ${harm.points}`);
    }
  } catch (cause) {
    harm.points = points;
    broken.add(part.tag);
    const reason = cause instanceof Error ? cause.message : String(cause);
    const message = `the harm filter of ${part.tag} is switched off: ${reason}`;
    world.emit(Fault, { entity, message, cause });
  } finally {
    depth--;
  }
}
