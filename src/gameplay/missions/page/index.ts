import type { World } from '../../../ecs';
import type { Debrief, Feature } from '../../../page/feature';
import type { HudPart } from '../../../ui/hud/part';
import { missionView } from '../view';
import { drawClock } from './clock';
import { drawMessages } from './messages';
import { ObjectiveList } from './objective-list';
import { drawObjectiveMarkers } from './objective-markers';

export default function missionsPage(): Feature {
  return { hud: [missionHud], debrief };
}

function missionHud(): HudPart {
  const objectives = new ObjectiveList();
  return {
    draw(frame) {
      const mission = missionView(frame.world);
      if (!mission) return;
      drawClock(frame, mission);
      objectives.draw(frame, mission);
      drawObjectiveMarkers(frame, mission);
      drawMessages(frame, mission);
    },
  };
}

/** What the result screen says about the end of a mission. */
function debrief(world: World): Debrief | undefined {
  const { result, race } = missionView(world) ?? {};
  return result && { reason: result.reason, time: result.time, splits: race?.splits ?? [] };
}
