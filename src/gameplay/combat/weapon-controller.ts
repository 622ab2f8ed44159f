import { noseOf, positionOf } from '../../components/body';
import { defineController, keys, NO_ENTITY, number, type Entity, type World } from '../../ecs';
import { angleBetween } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { enemiesNear } from './team';
import { lockOf, triggerOf } from './trigger';

/** Wide enough to hold a crossing ship while the nose leads it. */
const SIGHTS = radians(12);

/** Lets the player lock on and fire. */
export const WeaponController = defineController({
  tag: 'WeaponController',
  doc: "Lets the player lock on to enemies, and fire the ship's guns and launchers.",
  fields: {
    fire: keys({
      default: 'Space MouseLeft PadRightTrigger TouchA',
      label: 'Fire',
      doc: 'Fires the guns.',
    }),
    launch: keys({
      default: 'G MouseRight PadLeftTrigger TouchX',
      label: 'Missile',
      doc: 'Launches a missile at the locked target.',
    }),
    nextTarget: keys({
      default: 'T MouseMiddle PadY TouchY',
      label: 'Target',
      doc: 'Moves the lock to the next enemy.',
    }),
    lockRange: number({ default: 3000, min: 0, unit: 'm', doc: 'How far the lock reaches.' }),
  },
  update(world, ship, { fire, launch, nextTarget, lockRange }) {
    const trigger = triggerOf(world, ship);
    trigger.firing = world.input.isHeld(fire);
    trigger.launching = world.input.isHeld(launch);

    // Ids keep their order while ships move, so the key comes to each enemy in turn.
    const enemies = enemiesNear(world, ship, lockRange).sort((a, b) => a - b);
    let lock = enemies.find((enemy) => enemy === lockOf(world, ship));
    if (lock === undefined) {
      lock = nearestToNose(world, ship, enemies);
    } else if (world.input.wasPressed(nextTarget)) {
      lock = enemies[(enemies.indexOf(lock) + 1) % enemies.length];
    } else if (trigger.firing && angleOffNose(world, ship, lock) > SIGHTS) {
      // Whoever the player is shooting at is the target.
      const inSights = enemies.filter((enemy) => angleOffNose(world, ship, enemy) <= SIGHTS);
      lock = nearestToNose(world, ship, inSights) ?? lock;
    }
    trigger.lock = lock === undefined ? NO_ENTITY : world.refer(lock);
  },
});

function nearestToNose(world: World, ship: Entity, others: Entity[]): Entity | undefined {
  return others.toSorted((a, b) => angleOffNose(world, ship, a) - angleOffNose(world, ship, b))[0];
}

function angleOffNose(world: World, ship: Entity, other: Entity): number {
  const sight = vec3.subtract(vec3.create(), positionOf(world, other), positionOf(world, ship));
  return angleBetween(noseOf(world, ship), sight);
}
