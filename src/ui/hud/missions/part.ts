import { missionView } from '../../../gameplay/missions/view';
import type { HudPart } from '../part';
import { drawClock } from './clock';
import { drawMessages } from './messages';
import { drawObjectiveMarkers } from './objective-markers';
import { ObjectiveList } from './objective-list';

export default function missions(): HudPart {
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
