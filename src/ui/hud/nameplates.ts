import { Attached } from '../../components/attached';
import { Motor } from '../../components/motor';
import { Nameplate } from '../../components/nameplate';
import { DYNAMIC, RigidBody } from '../../components/rigid-body';
import { Target } from '../../components/target';
import type { Entity, World } from '../../ecs';
import { LevelSettings } from '../../elements/level';
import { shownNameOf } from '../names';

/** The entities that the level wants named on the HUD, and what to call each. */
export function nameplatesOf(world: World): Map<Entity, string> {
  const isAutomatic = world.setting(LevelSettings).nameplates === 'ships';
  const pilots = isAutomatic ? world.controllers.entities : [];
  const ships = pilots.filter((each) => world.nameOf(each) && isShip(world, each));
  const { text, show } = world.readColumns(Nameplate);

  const plates = new Map<Entity, string>();
  for (const entity of [...ships, ...world.query(Nameplate)]) {
    const hasOwn = world.has(entity, Nameplate);
    const name = (hasOwn && text[entity]) || shownNameOf(world, entity);
    if (name && (!hasOwn || show[entity])) plates.set(entity, name);
  }
  return plates;
}

/** A door, a lift or a turret has a controller too, but nothing pushes it, and it flies no course. */
function isShip(world: World, entity: Entity): boolean {
  if (!world.has(entity, RigidBody)) return false;
  const isFree =
    world.readColumns(RigidBody).type[entity] === DYNAMIC && !world.has(entity, Attached);
  return isFree || world.has(entity, Target) || world.has(entity, Motor);
}
