import type { System } from '../../ecs';
import { defineFeature } from '../../feature';
import { addBehaviour } from '../orders';
import { AttackController, fightOnOrder, noteHits } from './attack-controller';
import { Debris, explode } from './explosions';
import { Fighter } from './fighter';
import { fireGuns, flyShots, Gun, Shot } from './gun';
import { Health, repair } from './health';
import { flyMissiles, spendFuel } from './homing';
import { fireLasers, Laser } from './laser';
import { Launcher, launchMissiles } from './launcher';
import { expire, Lifetime } from './lifetime';
import { Missile } from './missile';
import { Outboard } from './own-ship';
import { checkGenerators, Exposed, Generated, recharge, Shield, ShieldGenerator } from './shield';
import { sufferImpacts } from './strike';
import { Team } from './team';
import { HeldControls } from './time-slicing';
import { releaseTriggers, Trigger } from './trigger';
import { TurretController } from './turret-controller';
import { WeaponController } from './weapon-controller';
import { WingController } from './wing-controller';

const weapons: System = {
  name: 'combat',
  start(world) {
    addBehaviour(world, fightOnOrder);
    checkGenerators(world);
  },
  update(world) {
    fireGuns(world);
    fireLasers(world);
    launchMissiles(world);
    releaseTriggers(world);

    flyShots(world);
    flyMissiles(world);
    sufferImpacts(world);
    repair(world);
    recharge(world);

    spendFuel(world);
    expire(world);
    checkGenerators(world);
    noteHits(world);
    explode(world);
  },
};

/** Weapons, health, shields, teams, pilots and turrets that fight, and their place on the HUD. */
export const combat = defineFeature({
  name: 'combat',
  declarations: [
    AttackController,
    Debris,
    Exposed,
    Fighter,
    Generated,
    Gun,
    Health,
    HeldControls,
    Laser,
    Launcher,
    Lifetime,
    Missile,
    Outboard,
    Shield,
    ShieldGenerator,
    Shot,
    Team,
    Trigger,
    TurretController,
    WeaponController,
    WingController,
  ],
  systems: [weapons],
  page: () => import('./page'),
});
