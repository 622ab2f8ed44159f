import { membersOf } from '../../components/membership';
import { expression, flag, reference, references } from '../../ecs';
import type { Complain, ElementNode } from '../../ecs/element';
import { assign, evaluate } from '../../ecs/expression';
import { checkScript } from '../check-script';
import { defineAction, defineStep, SCRIPT_FAMILIES } from '../conditions';

export const SetAction = defineAction({
  tag: 'Set',
  doc: "Sets a variable, or a field of an entity in the level's units. An entity that is gone is skipped.",
  fields: {
    name: expression({ doc: 'A variable, or a field such as `player.RigidBody.mass`.' }),
    to: expression({ assignedTo: 'name', doc: "The new value. Text stands in 'quotes'." }),
  },
  perform: (world, { name, to }, _self, { event }) => assign(world, name, to, event),
});

export const Destroy = defineAction({
  tag: 'Destroy',
  doc: 'Removes entities. Those that are gone already are skipped.',
  fields: {
    entity: reference({
      of: 'Entity or Group',
      default: '',
      orEvent: true,
      doc: 'The name of an entity or a group, `event.entity` or `event.other`.',
    }),
    group: references({ of: 'Group', doc: 'Groups whose members go.' }),
  },
  check({ values: { entity, group } }, complain) {
    if (!entity && group.length === 0) complain('<Destroy> needs an entity or a group');
  },
  perform(world, { entity, group }, _self, step) {
    const members = [entity, ...group].flatMap((name) => membersOf(world, name));
    for (const victim of [step.find(entity) ?? [], members].flat()) world.destroy(victim);
  },
});

export const Else = defineStep({
  tag: 'Else',
  doc: 'What the `<If>` round it runs when its test is false.',
  family: 'else',
  holds: SCRIPT_FAMILIES,
  once: true,
  check: checkScript,
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

export const If = defineStep({
  tag: 'If',
  doc: 'Runs its script if a test is true when the script comes to it, and else its `<Else>`.',
  family: 'action',
  holds: [...SCRIPT_FAMILIES, Else.family],
  fields: { test: expression({ type: 'flag', doc: 'Such as `credits >= 30`.' }) },
  state: { isTrue: flag({ doc: 'What the test gave.' }) },
  check: checkBranches,
  begin(world, { values }, self, step) {
    const otherwise = step.children.find(({ node }) => node.declaration === Else);
    return {
      start() {
        self.isTrue = evaluate(world, values.test, step.event) === true;
        for (const skipped of self.isTrue ? [otherwise] : step.script) skipped?.drop();
      },
      judge: () => (self.isTrue ? step.runScript() : (otherwise?.advance() ?? 'met')),
    };
  },
});

function checkBranches(node: ElementNode, complain: Complain): void {
  const at = node.children.findIndex(({ declaration }) => declaration === Else);
  const stray = at < 0 ? undefined : node.children[at + 1];
  if (stray) complain('nothing may follow the <Else> of an <If>', undefined, stray);
  else if (at !== 0) checkScript(node, complain);
}
