import type { Feature } from '../../../page/feature';
import type { HudPart } from '../../../ui/hud/part';
import { combatView } from '../view';
import { drawCombatants } from './combatants';
import { HitMarks } from './hit-marks';
import { drawLock } from './lock';
import { drawShipStatus } from './ship-status';

export default function combatPage(): Feature {
  return { hud: [combatHud] };
}

function combatHud(): HudPart {
  const hitMarks = new HitMarks();
  return {
    afterTick: (events) => hitMarks.note(events),
    draw(frame) {
      const { world, ship } = frame;
      if (ship === undefined) return;
      const view = combatView(world, ship);
      drawShipStatus(frame, ship, view);
      if (view.lock) drawLock(frame, ship, view.lock);
      drawCombatants(frame, ship, view.incoming);
      hitMarks.draw(frame, ship);
    },
  };
}
