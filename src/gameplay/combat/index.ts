import type { System } from '../../ecs';
import { defineFeature } from '../../feature';
import { addBehaviour } from '../orders';
import { AttackController, fightOnOrder } from './attack-controller';
import { Debris, explode } from './explosions';
import { Fighter } from './fighter';
import { fireGuns, flyShots, Gun, Shot } from './gun';
import { Health, repair, sufferImpacts } from './health';
import { Launcher, launchMissiles } from './launcher';
import { expire, Lifetime } from './lifetime';
import { flyMissiles, isOwnMissile, Missile, spendFuel } from './missile';
import { Outboard } from './own-ship';
import { Team } from './team';
import { releaseTriggers, Trigger } from './trigger';
import { WeaponController } from './weapon-controller';

const weapons: System = {
  name: 'combat',
  start: (world) => addBehaviour(world, fightOnOrder),
  update(world) {
    fireGuns(world);
    launchMissiles(world);
    releaseTriggers(world);

    flyShots(world);
    flyMissiles(world);
    sufferImpacts(world, isOwnMissile);
    repair(world);

    spendFuel(world);
    expire(world);
    explode(world);
  },
};

/** Guns, missiles, health, teams, pilots that fight, and their place on the HUD. */
export const combat = defineFeature({
  name: 'combat',
  declarations: [
    AttackController,
    Debris,
    Fighter,
    Gun,
    Health,
    Launcher,
    Lifetime,
    Missile,
    Outboard,
    Shot,
    Team,
    Trigger,
    WeaponController,
  ],
  systems: [weapons],
  page: () => import('./page'),
});
