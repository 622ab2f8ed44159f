import { defineEvent, type System } from '../../ecs';
import { defineFeature } from '../../feature';
import { Checkpoint, GoTo } from '../missions/actions/campaign';
import { Lose, Win } from '../missions/actions/endings';
import { Spawn } from '../missions/actions/spawn';
import { Elapsed } from '../missions/goals/elapsed';
import { addScripts } from '../scripts';
import { Destroy, Else, If, SetAction } from './actions';
import { rulesOf, runRules } from './run';
import { Every, On } from './triggers';
import { Until } from './until';

/** Sent before the first tick of a level that has rules. */
export const LevelStarted = defineEvent('start', { types: {} });

/** These come with `missions` too, but a game with rules alone needs them. */
const SHARED_STEPS = [Elapsed, Spawn, Win, Lose, GoTo, Checkpoint];

const ruleSystem: System = {
  name: 'rules',
  // So that a rule can still read an entity that any other system has destroyed.
  runsLast: true,
  start(world) {
    if (rulesOf(world).length === 0) return;
    addScripts(world, () => rulesOf(world).flatMap(({ waiting }) => waiting));
    world.emit(LevelStarted, {});
    runRules(world, world.eventLog.thisTick);
  },
  update: (world) => runRules(world, world.eventLog.readable),
};

/** `<On>` and `<Every>`, and the actions and goal that use expressions. */
export const rules = defineFeature({
  name: 'rules',
  declarations: [On, Every, SetAction, If, Else, Until, Destroy, ...SHARED_STEPS],
  systems: [ruleSystem],
});
