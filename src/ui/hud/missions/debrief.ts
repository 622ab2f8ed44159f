import type { World } from '../../../ecs';
import { missionView } from '../../../gameplay/missions/view';

/** What the result screen says about the end of a mission. */
export default function debrief(world: World): { reason: string; time: number } | undefined {
  return missionView(world)?.result;
}
