import { NO_ENTITY } from '../ecs';
import type { EntityRef } from '../ecs';
import { takesInput } from '../ecs/controller';
import { nodesOf } from '../ecs/element';
import { World } from '../ecs/world';
import { LevelSettings } from '../elements/level';
import { PhysicsModels } from '../shapes/physics-model';
import type { Level } from './level';
import { spawnScatters } from './scatter/spawn';

/** A new world at tick 0, with all of the level's entities in place. */
export function createWorld(level: Level): World {
  const { elements, prefabs } = level;
  const { seed, player } = nodesOf(elements, LevelSettings)[0].values;
  const world = new World({ seed, elements, prefabs });
  for (const model of level.models) world.resource(PhysicsModels).push(model);

  for (const prefab of level.entities) world.spawn(prefab);
  world.flush();
  spawnScatters(world, level.scatters);
  world.flush();

  world.player = player ? world.entities.referByName(player as string) : firstToTakeInput(world);
  return world;
}

function firstToTakeInput(world: World): EntityRef {
  const first = world.controllers.all
    .filter(({ controller }) => takesInput(controller))
    .reduce((least, { entity }) => Math.min(least, entity), Infinity);
  return first === Infinity ? NO_ENTITY : world.refer(first);
}
