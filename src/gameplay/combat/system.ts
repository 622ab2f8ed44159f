import type { System } from '../../ecs';
import { explode } from './explosions';
import { fireGuns } from './gun';
import { repair, sufferImpacts } from './health';
import { launchMissiles } from './launcher';
import { expire } from './lifetime';
import { flyMissiles, spendFuel } from './missile';
import { flyShots } from './shots';
import { releaseTriggers } from './trigger';

export const combat: System = {
  name: 'combat',
  update(world) {
    fireGuns(world);
    launchMissiles(world);
    releaseTriggers(world);

    flyShots(world);
    flyMissiles(world);
    sufferImpacts(world);
    repair(world);

    spendFuel(world);
    expire(world);
    explode(world);
  },
};
