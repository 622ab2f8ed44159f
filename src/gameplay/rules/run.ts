/** Starts and advances the runs of a level's rules. */
import { defineResource, type ElementNode, type Values, type World } from '../../ecs';
import { copyData } from '../../ecs/data';
import type { GameEvent } from '../../ecs/events';
import { evaluate, type ScriptEvent } from '../../ecs/expression';
import { reportFault } from '../../ecs/faults';
import { resultOf } from '../ending';
import { shapeOf, Step, type SavedScript } from '../step';
import { matchEvents, toScriptEvent } from './matching';
import { Every, multiplesDue, On } from './triggers';

/** Of one rule at a time. */
const MAX_WAITING = 1000;

/** In one tick: rules that set off rules this many deep, or this many runs beyond the second link. */
const MAX_CHAIN = 100;
const MAX_CHAINED_RUNS = 20_000;

interface Rule {
  readonly node: ElementNode;
  /** Saves know it by this: what it is about, and the shape of its script. */
  readonly key: string;
  /** Oldest first. */
  waiting: Step[];
  isOff: boolean;
}

interface RuleBook {
  /** As the level writes them. */
  readonly rules: readonly Rule[];
  /** How many events the rules sent and handled themselves, which the next tick is shown again. */
  handled: number;
}

interface SavedRules {
  readonly rules: Map<
    string,
    { isOff: boolean; waiting: { event?: ScriptEvent; steps: SavedScript }[] }
  >;
  readonly handled: number;
}

/** Any save fits: the runs of a rule that the level no longer has are dropped. */
const Rules = defineResource<RuleBook, SavedRules>({
  name: 'Rules',
  create: (world) => ({ rules: createRules(world), handled: 0 }),
  save: ({ rules, handled }) => ({
    rules: new Map(
      rules
        .filter(({ isOff, waiting }) => isOff || waiting.length > 0)
        .map(({ key, isOff, waiting }) => [
          key,
          {
            isOff,
            waiting: waiting.map((run) => ({ event: copyData(run.event), steps: run.save() })),
          },
        ]),
    ),
    handled,
  }),
  restore(book, saved, world) {
    book.handled = saved.handled;
    for (const rule of book.rules) {
      const { isOff = false, waiting = [] } = saved.rules.get(rule.key) ?? {};
      rule.isOff = isOff;
      rule.waiting = waiting.map(({ event, steps }) => {
        const run = new Step(world, rule.node, undefined, copyData(event));
        run.restore(steps);
        return run;
      });
    }
  },
});

function createRules(world: World): Rule[] {
  const counts = new Map<string, number>();
  const nodes = world.nodes.filter(
    ({ declaration }) => declaration === On || declaration === Every,
  );
  return nodes.map((node) => {
    const { event, entity, prefab, other, otherPrefab } = node.values as Values<typeof On.fields>;
    const kind = [event, entity, prefab, other, otherPrefab, shapeOf(node)].join();
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return { node, key: `${kind} ${counts.get(kind)}`, waiting: [], isOff: false };
  });
}

export function rulesOf(world: World): readonly Rule[] {
  return world.resource(Rules).rules;
}

/** One tick of the rules, which have not yet been shown `events`. */
export function runRules(world: World, events: readonly GameEvent[]): void {
  const book = world.resource(Rules);
  const isOver = world.outcome !== 'running' && resultOf(world)?.time !== world.time;
  if (book.rules.length === 0 || isOver) return;

  const sent = world.eventLog.thisTick;
  const sentBefore = sent.length;
  const fresh = events.filter((event, index) => index >= book.handled || event.time === world.time);
  for (const rule of book.rules) {
    rule.waiting = rule.waiting.filter((run) => run.advance() === 'open');
    if (rule.node.declaration === On) {
      for (const event of matchesOf(world, rule, fresh)) start(world, rule, event);
    } else {
      const due = multiplesDue(world, rule.node.values.seconds as number);
      for (let count = 0; count < due; count++) start(world, rule);
    }
  }
  followChains(world, book.rules, sentBefore);
  book.handled = sent.length - (world.tick === 0 ? 0 : sentBefore);
}

/** Handles what the rules sent, in the same tick, while the entities that they destroyed can be read. */
function followChains(world: World, rules: readonly Rule[], first: number): void {
  const sent = world.eventLog.thisTick;
  let chainedRuns = 0;
  for (let link = 1, next = first; next < sent.length; link++) {
    const events = sent.slice(next);
    next = sent.length;
    for (const rule of rules) {
      for (const event of matchesOf(world, rule, events)) {
        if (link > MAX_CHAIN || chainedRuns > MAX_CHAINED_RUNS) switchOff(world, rule);
        else if (start(world, rule, event) && link > 1) chainedRuns++;
      }
    }
  }
}

function matchesOf(world: World, { node, isOff }: Rule, events: readonly GameEvent[]): GameEvent[] {
  if (isOff || node.declaration !== On) return [];
  return matchEvents(world, node.values as Values<typeof On.fields>, events);
}

function switchOff(world: World, rule: Rule): void {
  rule.isOff = true;
  reportFault(
    world,
    rule.node.place,
    'rules set each other off without end, so this one is switched off',
  );
}

/** Says whether a run began. */
function start(world: World, rule: Rule, cause?: GameEvent): boolean {
  if (rule.isOff) return false;
  const { test, once = false } = rule.node.values as Partial<Values<typeof On.fields>>;
  const event = cause && toScriptEvent(world, cause);
  if (test && !evaluate(world, test, event)) return false;
  if (rule.waiting.length >= MAX_WAITING) {
    const message = `${MAX_WAITING} runs of this rule are waiting; no more start until some end`;
    reportFault(world, rule.node.place, message);
    return false;
  }

  rule.isOff = once;
  const run = new Step(world, rule.node, undefined, event);
  // Its own goals ask what is under way, so it is listed before it moves.
  rule.waiting.push(run);
  if (run.advance() !== 'open') rule.waiting.pop();
  return true;
}
