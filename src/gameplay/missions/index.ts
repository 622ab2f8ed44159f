import type { System, World } from '../../ecs';
import { declarationsIn } from '../../ecs/element';
import type { Unfinished } from '../../ecs/system';
import { defineFeature } from '../../feature';
import { DEFAULT_WIN } from './actions/endings';
import { engageAutopilot } from './autopilot';
import { PilotController } from './pilot-controller';
import { runOf } from './run';
import { Mission, Protect, Sequence, When } from './script';
import { Step } from './step';

/** A new file in either folder is a new tag. */
const steps = import.meta.glob<object>(['./{actions,goals}/*.ts', '!**/*.test.ts'], {
  eager: true,
});

const missionSystem: System = {
  name: 'missions',
  start(world) {
    const [node] = world.elements(Mission);
    if (!node) return;
    runOf(world).begin(new Step(world, node));
    advanceMission(world);
  },
  update: advanceMission,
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
  const run = runOf(world);
  if (run.steps.length === 0 || world.outcome !== 'running') return;

  const verdict = run.steps[0].advance();
  if (verdict === 'met') run.end('win', DEFAULT_WIN);
  else if (verdict !== 'open') run.end('lose', verdict.failed);
}

/** The goals at which the mission's own script stands, or fell. */
function unfinished(world: World): Unfinished[] {
  const { steps, result } = runOf(world);
  if (world.outcome === 'win') return [];

  return steps
    .filter((step) => isUnmet(step) && !step.children.some(isUnmet))
    .map(({ node, text, reason }) => {
      const goal = text ? `the goal "${text}"` : `<${node.declaration.tag}>`;
      const cause = reason || result?.reason;
      return { place: node.place, message: `${goal} was not met${cause ? `: ${cause}` : ''}` };
    });
}

function isUnmet(step: Step): boolean {
  const parentIsUnmet = !step.parent || isUnmet(step.parent);
  return step.goal !== undefined && step.status !== 'met' && !step.isOnTheSide && parentIsUnmet;
}
