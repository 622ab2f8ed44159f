/** The elements whose children take turns: conditions are waited for, and actions are done. */
import { defineElement, reference, type World } from '../../ecs';
import { MISSING_ENTITY } from '../../ecs/entity';
import { defineCondition, named, type Condition, type Verdict } from '../conditions';
import { checkScript } from './check-script';
import { markerOn, stepOf } from './run';
import { SIDE_SCRIPT, type Step } from './step';

const SCRIPT = ['condition', 'action'];

export const Mission: Condition = {
  ...defineElement({
    tag: 'Mission',
    doc: 'A script, run from top to bottom. Its end wins. A goal that fails, or the loss of the player, loses.',
    holds: [...SCRIPT, SIDE_SCRIPT],
    once: true,
    check: checkScript,
  }),
  begin(world, node) {
    const mission = stepOf(world, node);
    const sideScripts = mission.children.filter((child) => child.node.declaration === When);
    return {
      judge() {
        if (world.player === MISSING_ENTITY) {
          return { failed: 'The player must be in the level from the start, and not spawned.' };
        }
        // These go first, so that their own words for a loss are the ones shown.
        for (const script of sideScripts) script.advance();
        const isPlayerLost = world.player && world.resolve(world.player) === undefined;
        return isPlayerLost ? { failed: 'Your ship was destroyed.' } : runScript(world, mission);
      },
    };
  },
};

export const When: Condition = {
  ...defineElement({
    tag: 'When',
    doc: 'A script that runs beside the mission from the start. If a goal in it fails, it just stops.',
    family: SIDE_SCRIPT,
    holds: SCRIPT,
    check: checkScript,
  }),
  begin: (world, node) => ({ judge: () => runScript(world, stepOf(world, node)) }),
};

export const Sequence = defineCondition({
  tag: 'Sequence',
  doc: 'Goals and actions, one after another.',
  fields: {},
  holds: SCRIPT,
  check: checkScript,
  begin: (world, node) => ({ judge: () => runScript(world, stepOf(world, node)) }),
});

export const Protect = defineCondition({
  tag: 'Protect',
  doc: 'A sequence that fails if an entity is destroyed before its end.',
  fields: {
    entity: reference({ of: 'Entity', doc: 'Who is to survive.' }),
  },
  holds: SCRIPT,
  check: checkScript,
  begin: (world, node) => ({
    text: `Protect ${node.values.entity}`,
    needs: [node.values.entity],
    judge: () => runScript(world, stepOf(world, node)),
    markers: () => [markerOn(world, named(world, node.values.entity))],
    order: () => ({ task: 'guard', target: node.values.entity }),
  }),
});

function runScript(world: World, { script }: Step): Verdict {
  for (const step of script) {
    if (world.outcome !== 'running') return 'open';
    const verdict = step.advance();
    if (verdict !== 'met') return verdict;
  }
  return 'met';
}
