/** Warnings for weapons and controllers that can do nothing where they stand. Parts go by tag, as they import this. */
import { RigidBody } from '../../components/rigid-body';
import type { EntityOutline, LevelOutline, Lint } from '../../ecs/element';
import type { Expression } from '../../ecs/expression';
import { valuesIn, type Prefab } from '../../ecs/prefab';
import { drivesShip, lintPilot } from '../../steering';

const WEAPONS = ['Gun', 'Laser', 'Launcher'];
const NEEDS_TEAM = 'has no <Team>, so it has no enemies';

function has({ components, lists, controllers = [] }: Prefab, ...tags: string[]): boolean {
  const parts = [...components.keys(), ...(lists?.keys() ?? [])];
  return [...parts, ...controllers.map(({ controller }) => controller)].some(({ tag }) =>
    tags.includes(tag),
  );
}

function holds(prefab: Prefab, ...tags: string[]): boolean {
  return has(prefab, ...tags) || (prefab.children ?? []).some((child) => holds(child, ...tags));
}

function hasTeam({ prefab, ancestors }: EntityOutline): boolean {
  return [prefab, ...ancestors].some((each) => has(each, 'Team'));
}

export const lintTurret: Lint = (entity, warn) => {
  const { prefab, ancestors, values } = entity;
  if (ancestors.length === 0) warn('is not nested in a ship, so it has nothing to turn on');
  if (!holds(prefab, ...WEAPONS)) warn('has no <Gun>, <Laser> or <Launcher> to fire');
  const needsNoTeam = values.target || values.targets === 'missiles';
  if (!needsNoTeam && !hasTeam(entity))
    warn('has no <Team>, nor has its ship, so it has no enemies');
};

export const lintAttacker: Lint = (entity, warn, level) => {
  lintPilot(entity, warn, level);
  if (!entity.values.target && !hasTeam(entity) && !mayGetOrders(entity.prefab, level))
    warn(NEEDS_TEAM);
  if (!holds(entity.prefab, ...WEAPONS)) warn('has no <Gun>, <Laser> or <Launcher> to fire');
};

export const lintWeaponController: Lint = (entity, warn) => {
  // Its lock is what the wing is told to attack.
  if (!holds(entity.prefab, ...WEAPONS) && !has(entity.prefab, 'WingController')) {
    warn('has no <Gun>, <Laser> or <Launcher> to fire');
  } else if (holds(entity.prefab, 'Launcher') && !hasTeam(entity)) {
    warn(`${NEEDS_TEAM} to lock, and a <Launcher> needs a lock`);
  }
};

export const lintWing: Lint = (entity, warn) => {
  if (!entity.values.group && !hasTeam(entity))
    warn('has no <Team> or group, so it has no wingmen');
};

/** These fire only when they are ordered to. */
const PILOTS = ['TargetController', 'GuardController', 'PilotController', 'DockController'];

const givesOrders = new WeakMap<LevelOutline, boolean>();

function mayGetOrders(prefab: Prefab, level: LevelOutline): boolean {
  if (!givesOrders.has(level)) {
    const hasAction = level.elements.some(({ declaration }) => declaration.tag === 'GiveOrder');
    const hasLeader = [...level.entities.keys()].some((each) => has(each, 'WingController'));
    givesOrders.set(level, hasAction || hasLeader);
  }
  return has(prefab, 'Order') || givesOrders.get(level)!;
}

function isSwitchedByRule({ elements }: LevelOutline): boolean {
  return elements.some(
    ({ declaration, values }) =>
      declaration.tag === 'Set' &&
      /\.(automatic|firing|launching)\b/i.test((values.name as Expression).source),
  );
}

/** A game's own controller may pull the trigger, so any that is not known counts. */
export const lintWeapon: Lint = ({ prefab, ancestors, values }, warn, level) => {
  const mayFire = (holder: Prefab): boolean =>
    (holder.controllers ?? []).some(({ controller }) =>
      PILOTS.includes(controller.tag)
        ? mayGetOrders(holder, level)
        : !drivesShip(controller) && controller.tag !== 'WingController',
    );
  if (values.automatic || [prefab, ...ancestors].some(mayFire) || isSwitchedByRule(level)) return;
  const orAutomatic = 'automatic' in values ? ', or make it automatic' : '';
  warn(
    `has nothing to fire it; add a WeaponController, AttackController or TurretController${orAutomatic}`,
  );
};

export const lintLauncher: Lint = (entity, warn, level) => {
  lintWeapon(entity, warn, level);
  const name = entity.values.prefab as string;
  if (!isDynamic(level.prefabs.get(name)!))
    warn(`launches "${name}", which is no dynamic body and cannot steer`);
};

export const lintMissile: Lint = ({ prefab }, warn) => {
  if (!isDynamic(prefab)) warn('needs a dynamic body to steer');
};

function isDynamic(prefab: Prefab): boolean {
  return valuesIn(prefab, RigidBody)?.type === 'dynamic';
}

export const lintHealth: Lint = ({ prefab, ancestors }, warn) => {
  if (ancestors.length > 0 && !holds(prefab, 'Collider')) {
    warn('has no body for shots to hit; make it a <PhysicsEntity>');
  }
};

export const lintShield: Lint = ({ prefab, ancestors }, warn) => {
  const coversHealth = holds(prefab, 'Health') || ancestors.some((each) => has(each, 'Health'));
  if (!coversHealth) warn('has no <Health> to protect');
};

export const lintGenerator: Lint = ({ ancestors }, warn) => {
  if (!ancestors.some((each) => has(each, 'Shield')))
    warn('is not nested in an entity with a <Shield>');
};
