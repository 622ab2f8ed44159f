import { noseOf, rotationOf, spawnAt } from '../../components/body';
import { passOnSeat } from '../../components/seated';
import { defineList, integer, number, reference, withComponent } from '../../ecs';
import type { Entity, ListRow, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { lintLauncher } from './lint';
import { Missile } from './missile';
import { cooled, discharge, gunnerOf, MOUNT_STATE, MUZZLE, triggerOf } from './trigger';

/** The missile launchers on an entity. */
export const Launcher = defineList({
  tag: 'Launcher',
  doc: 'Launches missiles at the locked target. Its muzzle must be clear of the hull.',
  authored: true,
  fields: {
    prefab: reference({ of: 'Prefab', doc: 'A body, which gets a `Missile` if it has none.' }),
    position: MUZZLE,
    rate: number({ default: 0.5, above: 0, max: 10, unit: '1/s', doc: 'Of fire.' }),
    speed: number({ default: 40, min: 0, unit: 'm/s', doc: 'At launch, seen from the ship.' }),
    ammo: integer({ default: 6, min: 0, doc: 'Missiles left.' }),
  },
  state: MOUNT_STATE,
  lint: lintLauncher,
});

export function launchMissiles(world: World): void {
  for (const ship of world.query(Launcher)) {
    const { launching, lock } = triggerOf(world, gunnerOf(world, ship));
    const isWanted = launching && world.resolve(lock) !== undefined;
    for (const launcher of world.rows(ship, Launcher)) {
      launcher.cooldown = cooled(launcher.cooldown);
      if (isWanted && launcher.cooldown <= 0 && launcher.ammo > 0) launch(world, ship, launcher);
    }
  }
}

function launch(world: World, ship: Entity, launcher: ListRow<typeof Launcher>): void {
  launcher.ammo--;
  const { position, velocity, shooter, team } = discharge(world, ship, launcher, 'missile');
  const target = triggerOf(world, gunnerOf(world, ship)).lock;
  const prefab = world.prefabs.get(launcher.prefab)!;
  const missile = spawnAt(world, withComponent(prefab, Missile, { shooter, team, target }), {
    position,
    rotation: rotationOf(world, ship),
    velocity: vec3.scaleAndAdd(vec3.create(), velocity, noseOf(world, ship), launcher.speed),
  });
  passOnSeat(world, ship, missile);
}
