import type { ElementNode } from '../../../ecs';
import type { Complain } from '../../../ecs/element';
import { defineCondition } from '../../conditions';

export const All = defineCondition({
  tag: 'All',
  doc: 'Every one of its goals, in any order. It fails with the first that fails.',
  fields: {},
  holds: ['condition'],
  check: needsGoals,
  begin: (_world, _node, _self, step) => ({
    judge() {
      const verdicts = step.children.map((child) => child.advance());
      const failure = verdicts.find((verdict) => verdict !== 'open' && verdict !== 'met');
      return failure ?? (verdicts.includes('open') ? 'open' : 'met');
    },
  }),
});

export const Any = defineCondition({
  tag: 'Any',
  doc: 'Whichever of its goals is met first. It fails when all have failed.',
  fields: {},
  holds: ['condition'],
  check: needsGoals,
  begin: (_world, _node, _self, step) => ({
    isMetByAny: true,
    judge() {
      const verdicts = step.children.map((child) => child.advance());
      if (verdicts.includes('met')) return 'met';
      return verdicts.includes('open') ? 'open' : verdicts[0];
    },
  }),
});

function needsGoals({ declaration, children }: ElementNode, complain: Complain): void {
  if (children.length === 0) complain(`<${declaration.tag}> needs at least one goal`);
}
