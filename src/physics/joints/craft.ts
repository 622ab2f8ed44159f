/** A ship with what its joints hold: legs, stages and cargo. */
import { wholeOf } from '../../components/body';
import { isTether, Joint, jointsOf } from '../../components/joint';
import { DYNAMIC, RigidBody } from '../../components/rigid-body';
import type { Entity, EntityOrRef, World } from '../../ecs';
import { isHolding } from './links';

/** A joint, and the body at its far end. */
export interface Tie {
  readonly joint: Entity;
  readonly body: Entity;
}

/** A body, and the dynamic bodies that joints other than ropes and springs hold to it. */
export function craftOf(world: World, ship: EntityOrRef): Entity[] {
  // A set grows while it is walked.
  const craft = new Set([wholeOf(world, ship)]);
  for (const member of craft) {
    for (const { joint, body } of tiesOf(world, member)) {
      if (!isTether(world.get(joint, Joint).type) && isDynamic(world, body)) craft.add(body);
    }
  }
  return [...craft];
}

/** The ropes and springs from a craft to other bodies. */
export function tethersOf(world: World, craft: readonly Entity[]): Tie[] {
  return craft
    .flatMap((member) => tiesOf(world, member))
    .filter(({ joint, body }) => isTether(world.get(joint, Joint).type) && !craft.includes(body));
}

/** A craft, and every dynamic body that it has in tow. */
export function craftWithCargoOf(world: World, ship: EntityOrRef, onlyTaut = false): Entity[] {
  if (world.query(Joint).length === 0) return [wholeOf(world, ship)];
  const craft = craftOf(world, ship);
  const cargo = tethersOf(world, craft)
    .filter(({ joint }) => !onlyTaut || world.readColumns(Joint).force[joint] > 0)
    .filter(({ body }) => isDynamic(world, body))
    .flatMap(({ body }) => craftOf(world, body));
  return [...new Set([...craft, ...cargo])];
}

/** The mass that a ship's thrust has to move: that of its craft, and of cargo on a taut rope. */
export function carriedMassOf(world: World, ship: EntityOrRef): number {
  const { mass } = world.readColumns(RigidBody);
  if (world.query(Joint).length === 0) return mass[world.idOf(ship)];
  return craftWithCargoOf(world, ship, true).reduce((sum, body) => sum + mass[body], 0);
}

function tiesOf(world: World, member: Entity): Tie[] {
  const { a, b } = world.readColumns(Joint);
  return jointsOf(world, member).flatMap((joint) => {
    const far = world.resolve(world.resolve(a[joint]) === member ? b[joint] : a[joint]);
    return far !== undefined && isHolding(world, joint) ? { joint, body: wholeOf(world, far) } : [];
  });
}

function isDynamic(world: World, body: Entity): boolean {
  return world.has(body, RigidBody) && world.readColumns(RigidBody).type[body] === DYNAMIC;
}
