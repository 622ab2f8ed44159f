import type { Feature } from '../../../page/feature';
import { combatHud, missileWarning } from './hud';
import { createLaserLayer } from './lasers';
import { createShieldLayer } from './shields';
import { wingHud } from './wing';

export default function combatPage(): Feature {
  return {
    hud: [combatHud, missileWarning, wingHud],
    layers: [createLaserLayer, createShieldLayer],
  };
}
