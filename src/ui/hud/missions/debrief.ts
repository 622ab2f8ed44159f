import type { World } from '../../../ecs';
import { missionView } from '../../../gameplay/missions/view';
import type { Debrief } from '../../menus/result-screen';

/** What the result screen says about the end of a mission. */
export default function debrief(world: World): Debrief | undefined {
  const { result, race } = missionView(world) ?? {};
  return result && { reason: result.reason, time: result.time, splits: race?.splits ?? [] };
}
