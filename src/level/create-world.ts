/** Makes a world from a loaded level. */
import { childrenOf } from '../components/attached';
import { positionOf, velocityOf, type Placement } from '../components/body';
import { Gravity } from '../components/gravity';
import { addCircularVelocity, Orbit, startWaitingOrbits } from '../components/orbit';
import { noteOrigin } from '../components/origin';
import { Player } from '../components/player';
import { RigidBody } from '../components/rigid-body';
import { PlacedShips, seatNamed } from '../components/seated';
import { Transform } from '../components/transform';
import { defineCache, NO_ENTITY, type EntityOrRef, type EntityRef, type Prefab } from '../ecs';
import { assemble } from '../ecs/assemble';
import { takesInput } from '../ecs/controller';
import { nodesOf } from '../ecs/element';
import { valuesIn } from '../ecs/prefab';
import { SPARE_ROWS } from '../ecs/storage';
import { World } from '../ecs/world';
import { LevelSettings } from '../elements/level';
import { Random } from '../math/random';
import { quat, readVec3, vec3, type ReadonlyVec3 } from '../math/vector';
import { PhysicsModels } from '../shapes/physics-model';
import type { Level, ScatterPlan } from './level';

/** What each entity that the level places one by one was made from, by its id at tick 0. */
export const PlacedPrefabs = defineCache({ create: (): Prefab[] => [] });

/** A new world at tick 0, with all of the level's entities in place. */
export function createWorld(level: Level): World {
  const world = placeEntities(level);
  spawnScatters(world, level.scatters);
  world.flush();
  choosePlayer(world);
  return world;
}

/** A new world with the entities that the level places one by one. */
export function placeEntities(level: Level): World {
  const { elements, prefabs } = level;
  const { seed } = nodesOf(elements, LevelSettings)[0].values;
  const world = new World({ seed, elements, prefabs });
  for (const model of level.models) world.resource(PhysicsModels).push(model);

  for (const prefab of level.entities) {
    const origin = world.idOf(world.spawn(prefab));
    notePlaced(world, origin, prefab);
    if (prefab.name && seatNamed(world, prefab.name) !== undefined) {
      world.resource(PlacedShips).set(prefab.name, { prefab, origin });
    }
  }
  world.flush();
  startWaitingOrbits(world);

  // A placed entity's origin is its id, and those of prefabs count down from 0.
  const { origins, prefabOrigins } = world.entities;
  for (let id = 1; id < origins.length; id++) world.entities.setOrigin(id, id);
  function numberPrefab({ place, children, copyOf }: Prefab): void {
    if (prefabOrigins.has(place)) return;
    prefabOrigins.set(place, -1 - prefabOrigins.size);
    noteOrigin(world, prefabOrigins.get(place)!, copyOf);
    children?.forEach(numberPrefab);
  }
  prefabs.forEach(numberPrefab);
  for (const { templates } of level.scatters) templates.forEach(numberPrefab);
  return world;
}

function notePlaced(world: World, entity: EntityOrRef, prefab: Prefab): void {
  const { copyOf, children } = prefab;
  world.resource(PlacedPrefabs)[world.idOf(entity)] = prefab;
  noteOrigin(world, world.idOf(entity), copyOf);
  if (!children?.length) return;
  const spawned = childrenOf(world, entity);
  children.forEach((child, index) => notePlaced(world, spawned[index], child));
}

export function choosePlayer(world: World): void {
  const player = world.elements(Player)[0]?.values.entity ?? world.setting(LevelSettings).player;
  world.player = player ? world.entities.referByName(player as string) : firstToTakeInput(world);
}

function firstToTakeInput(world: World): EntityRef {
  const first = world.controllers.all
    .filter(({ controller }) => takesInput(controller))
    .reduce((least, { entity }) => Math.min(least, entity), Infinity);
  return first === Infinity ? NO_ENTITY : world.refer(first);
}

/** Makes no object for each copy, as there may be millions. */
export function spawnScatters(world: World, plans: readonly ScatterPlan[]): void {
  // Growing the columns once is quicker, and leaves no old ones to collect.
  const rows = plans.reduce(
    (sum, plan) => sum + plan.values.count,
    world.entities.idLimit + SPARE_ROWS,
  );
  for (const { components } of plans.flatMap((plan) => plan.templates)) {
    for (const component of components.keys()) world.storage.table(component).reserve(rows);
  }
  for (const plan of plans) spawnCopies(world, plan);
}

function spawnCopies(world: World, plan: ScatterPlan): void {
  const { values, choices, positions, scales } = plan;
  const random = new Random(plan.seed);
  const position = vec3.create();
  const rotation = quat.create();
  const velocity = vec3.create();
  const angularVelocity = vec3.create();
  const placement = { position, rotation, velocity, angularVelocity, scale: 1 };
  const addOrbit = orbiterOf(world, plan);
  const spawners = plan.templates.map((template) =>
    spawnerOf(world, addOrbit ? withoutOrbit(template) : template, placement),
  );

  for (let copy = 0; copy < values.count; copy++) {
    placement.scale = scales[copy];
    readVec3(position, positions, copy);
    random.rotation(rotation);
    vec3.scale(angularVelocity, random.direction(angularVelocity), random.between(...values.spin));
    const speed = random.between(...values.speed);
    vec3.scaleAndAdd(velocity, values.velocity, random.direction(velocity), speed);
    addOrbit?.(velocity, position);
    spawners[choices[copy]]();
  }
}

/** The scatter's own orbit takes the place of a template's. */
function withoutOrbit(template: Prefab): Prefab {
  const components = new Map(template.components);
  components.delete(Orbit);
  return { ...template, components };
}

/** A function that makes one copy of the template, as `placement` then stands. */
function spawnerOf(world: World, template: Prefab, placement: Required<Placement>): () => void {
  // One prefab serves for all: its values are the very vectors that the caller changes.
  const components = new Map(template.components).set(Transform, placement);
  const prefab = { ...template, components };
  const body = valuesIn(template, RigidBody);
  const { velocity, angularVelocity } = placement;
  if (body) components.set(RigidBody, { ...body, velocity, angularVelocity });
  const unnamed = { place: template.place };
  return () => assemble(world, world.entities.create(unnamed), prefab);
}

/** A function that adds the velocity of the scatter's `orbit` at a position, if it has one. */
function orbiterOf(
  world: World,
  { values, axis }: ScatterPlan,
): ((velocity: vec3, position: ReadonlyVec3) => void) | undefined {
  const well = world.find(values.orbit ?? '');
  if (well === undefined || !world.has(well, Gravity)) return undefined;

  const { strength } = world.get(well, Gravity);
  const [center, carried, arm] = [positionOf(world, well), velocityOf(world, well), vec3.create()];
  return (velocity, position) => {
    vec3.add(velocity, velocity, carried);
    addCircularVelocity(velocity, vec3.subtract(arm, position, center), axis, strength);
  };
}
