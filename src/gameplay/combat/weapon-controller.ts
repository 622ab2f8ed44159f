import { rootOf } from '../../components/attached';
import { noseOf, positionOf } from '../../components/body';
import { defineController, keys, NO_ENTITY, number, type Entity, type World } from '../../ecs';
import { angleBetween } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { rangeBetween } from './gunnery';
import { lintWeaponController } from './lint';
import { withAncestors } from './nesting';
import { isInView, subsystemsOf } from './subsystems';
import { enemiesNear, stanceOf, Team } from './team';
import { lockOf, triggerOf } from './trigger';

/** Wide enough to hold a crossing ship while the nose leads it. */
const SIGHTS = radians(12);
/** A nose that is this near to another part of the locked ship is on that. */
const ON_PART = radians(1.5);

/** The key goes round so many of the nearest enemies. It would never get round a fleet. */
const MAX_CYCLED = 12;

/** Lets the player lock on and fire. */
export const WeaponController = defineController({
  tag: 'WeaponController',
  doc: "Lets the player lock on to enemies and their subsystems, and fire the ship's weapons.",
  fields: {
    fire: keys({
      default: 'Space MouseLeft PadRightTrigger TouchA',
      label: 'Fire',
      doc: 'Fires the guns and lasers.',
    }),
    launch: keys({
      default: 'G MouseRight PadLeftTrigger TouchX',
      label: 'Missile',
      doc: 'Launches a missile at the locked target.',
    }),
    nextTarget: keys({
      default: 'T MouseMiddle PadY TouchY',
      label: 'Target',
      doc: 'Moves the lock to the next enemy or subsystem.',
    }),
    lockRange: number({ default: 3000, min: 0, unit: 'm', doc: 'How far the lock reaches.' }),
  },
  lint: lintWeaponController,
  update(world, ship, { fire, launch, nextTarget, lockRange }) {
    const trigger = triggerOf(world, ship);
    trigger.firing = world.input.isHeld(fire);
    trigger.launching = world.input.isHeld(launch);

    let lock = lockOf(world, ship);
    if (lock === undefined || !canLock(world, ship, lock, lockRange)) {
      const targets = targetsAmong(world, ship, enemiesNear(world, ship, lockRange));
      lock = nearestToNose(
        world,
        ship,
        targets.filter((each) => isInView(world, ship, each)),
      );
    } else if (world.input.wasPressed(nextTarget)) {
      const targets = targetsAmong(
        world,
        ship,
        enemiesNear(world, ship, lockRange).slice(0, MAX_CYCLED),
      );
      lock = targets[(targets.indexOf(lock) + 1) % targets.length];
    } else if (trigger.firing) {
      lock = shotAt(world, ship, lock, lockRange) ?? lock;
    }
    trigger.lock = lock === undefined ? NO_ENTITY : world.refer(lock);
  },
});

/** Each enemy and then its subsystems. Ids keep their order while ships move, so the key comes to each in turn. */
function targetsAmong(world: World, ship: Entity, enemies: readonly Entity[]): Entity[] {
  const targets = new Set<Entity>();
  for (const enemy of enemies.toSorted((a, b) => a - b)) {
    targets.add(enemy);
    for (const part of subsystemsOf(world, enemy)) targets.add(part);
  }
  return [...targets].filter((each) => stanceOf(world, ship, each) === 'hostile');
}

/** True for an enemy in range, or a subsystem of one. */
function canLock(world: World, ship: Entity, target: Entity, range: number): boolean {
  const enemies = withAncestors(world, target).filter(
    (each) =>
      world.has(each, Team) &&
      stanceOf(world, ship, each) === 'hostile' &&
      rangeBetween(world, ship, each) <= range,
  );
  return targetsAmong(world, ship, enemies).includes(target);
}

/** Whoever the player is shooting at is the target. */
function shotAt(world: World, ship: Entity, lock: Entity, range: number): Entity | undefined {
  const offLock = angleOffNose(world, ship, lock);
  const enemies = offLock > SIGHTS ? enemiesNear(world, ship, range) : [rootOf(world, lock)];
  const isRival = (other: Entity): boolean => {
    const angle = angleOffNose(world, ship, other);
    if (offLock > SIGHTS) return angle <= SIGHTS;
    // Several subsystems of one ship fit in the sights at once.
    return angle < Math.min(ON_PART, offLock / 2);
  };
  const rivals = targetsAmong(world, ship, enemies).filter(
    (each) => isRival(each) && isInView(world, ship, each),
  );
  return nearestToNose(world, ship, rivals);
}

function nearestToNose(world: World, ship: Entity, others: Entity[]): Entity | undefined {
  const angles = others.map((other) => angleOffNose(world, ship, other));
  return others[angles.indexOf(Math.min(...angles))];
}

function angleOffNose(world: World, ship: Entity, other: Entity): number {
  const sight = vec3.subtract(vec3.create(), positionOf(world, other), positionOf(world, ship));
  return angleBetween(noseOf(world, ship), sight);
}
