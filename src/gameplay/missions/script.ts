/** The elements whose children take turns: conditions are waited for, and actions are done. */
import { arePlayersLost } from '../../components/seated';
import { flag, reference } from '../../ecs';
import { MISSING_ENTITY } from '../../ecs/entity';
import { checkScript } from '../check-script';
import { defineCondition, defineStep, named, SCRIPT_FAMILIES } from '../conditions';
import { markerOn } from './places';

/** The family of scripts that run beside the mission's own. */
const SIDE_SCRIPT = 'side script';

export const Mission = defineStep({
  tag: 'Mission',
  doc: 'A script, run from top to bottom. Its end wins. A goal that fails, or the loss of every player, loses.',
  fields: { clock: flag({ default: true, doc: 'The HUD shows its running time.' }) },
  holds: [...SCRIPT_FAMILIES, SIDE_SCRIPT],
  once: true,
  check: checkScript,
  begin(world, _node, _self, mission) {
    const sideScripts = mission.children.filter((child) => child.isOnTheSide);
    return {
      judge() {
        if (world.player === MISSING_ENTITY) {
          return { failed: 'The player must be in the level from the start, and not spawned.' };
        }
        // These go first, so that their own words for a loss are the ones shown.
        for (const script of sideScripts) script.advance();
        return arePlayersLost(world) ? { failed: 'Your ship was destroyed.' } : mission.runScript();
      },
    };
  },
});

export const When = defineStep({
  tag: 'When',
  doc: 'A script that runs beside the mission from the start. If a goal in it fails, it just stops.',
  family: SIDE_SCRIPT,
  holds: SCRIPT_FAMILIES,
  role: 'side',
  check: checkScript,
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

export const Sequence = defineCondition({
  tag: 'Sequence',
  doc: 'Goals and actions, one after another.',
  fields: {},
  holds: SCRIPT_FAMILIES,
  check: checkScript,
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

export const Protect = defineCondition({
  tag: 'Protect',
  doc: 'A sequence that fails if an entity is destroyed before its end.',
  fields: {
    entity: reference({ of: 'Entity', doc: 'Who is to survive.' }),
  },
  holds: SCRIPT_FAMILIES,
  check: checkScript,
  begin: (world, node, _self, step) => ({
    text: `Protect ${node.values.entity}`,
    needs: [node.values.entity],
    judge: () => step.runScript(),
    markers: () => [markerOn(world, named(world, node.values.entity))],
    order: () => ({ task: 'guard', target: node.values.entity }),
  }),
});
