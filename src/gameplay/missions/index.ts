import type { System, World } from '../../ecs';
import { declarationsIn } from '../../ecs/element';
import type { Unfinished } from '../../ecs/system';
import { defineFeature } from '../../feature';
import { endLevel, resultOf } from '../ending';
import { addScripts, runningSteps } from '../scripts';
import type { Step } from '../step';
import { DEFAULT_WIN } from './actions/endings';
import { engageAutopilot, followSeats, isGoalBeforeWin } from './autopilot';
import { PilotController } from './pilot-controller';
import { missionSteps } from './run';
import { Mission, Protect, Sequence, When } from './script';

/** A new file in either folder is a new tag. */
const steps = import.meta.glob<object>(['./{actions,goals}/*.ts', '!**/*.test.ts'], {
  eager: true,
});

const missionSystem: System = {
  name: 'missions',
  start(world) {
    const [mission] = missionSteps(world);
    if (!mission) return;
    addScripts(world, () => [mission]);
    advanceMission(world);
  },
  update(world) {
    advanceMission(world);
    followSeats(world);
  },
  engageAutopilot,
  unfinished,
};

/** `<Mission>` with its goals and actions, the autopilot, and the HUD's list of objectives. */
export const missions = defineFeature({
  name: 'missions',
  declarations: [
    Mission,
    When,
    Sequence,
    Protect,
    PilotController,
    ...Object.values(steps).flatMap(declarationsIn),
  ],
  systems: [missionSystem],
  page: () => import('./page'),
});

function advanceMission(world: World): void {
  const [mission] = missionSteps(world);
  if (!mission || world.outcome !== 'running') return;

  const verdict = mission.advance();
  if (verdict === 'met') endLevel(world, 'win', DEFAULT_WIN);
  else if (verdict !== 'open') endLevel(world, 'lose', verdict.failed);
}

/** The goals at which the mission's own script stands, or fell. With no mission, those that would win. */
function unfinished(world: World): Unfinished[] {
  if (world.outcome === 'win') return [];

  const steps = missionSteps(world);
  const goals =
    steps.length > 0
      ? steps.filter((step) => isUnmet(step) && !step.children.some(isUnmet))
      : runningSteps(world).filter((step) => step.status === 'open' && isGoalBeforeWin(step));
  return goals.map(({ node, text, reason }) => {
    const goal = text ? `the goal "${text}"` : `<${node.declaration.tag}>`;
    const cause = reason || resultOf(world)?.reason;
    return { place: node.place, message: `${goal} was not met${cause ? `: ${cause}` : ''}` };
  });
}

function isUnmet(step: Step): boolean {
  const parentIsUnmet = !step.parent || isUnmet(step.parent);
  return step.hasBegun && step.status !== 'met' && !step.isOnTheSide && parentIsUnmet;
}
