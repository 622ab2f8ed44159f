/** Shops, briefings and dialogue choices. */
import { seatsOf, takenSeats } from '../../components/seated';
import {
  choice,
  defineResource,
  expression,
  file,
  flag,
  integer,
  numbers,
  optional,
  template,
} from '../../ecs';
import type { Values, World } from '../../ecs';
import { AUTOPILOT_CONTROL, CHOICE_CONTROLS } from '../../ecs/controls';
import { evaluate, fillIn, peek } from '../../ecs/expression';
import { TICKS_PER_SECOND, type Unfinished } from '../../ecs/system';
import { checkScript } from '../check-script';
import { defineStep, SCRIPT_FAMILIES, type Verdict } from '../conditions';
import { runningSteps, scriptNodes } from '../scripts';
import { portraitOfSpeaker } from '../speaker';
import type { Step } from '../step';

const NONE = -1;

/** Time for `run --press` to choose first. */
const AUTOPILOT_DELAY = TICKS_PER_SECOND;

const Chooser = defineResource({
  name: 'Menus',
  create: () => ({ isAutopilot: false, lastChoiceAt: NONE }),
});

export const Item = defineStep({
  tag: 'Item',
  doc: 'One choice in a menu, and the script that it runs.',
  family: 'item',
  holds: SCRIPT_FAMILIES,
  fields: {
    text: template({ doc: 'What it says.' }),
    test: optional(
      expression({
        type: 'flag',
        viewOnly: true,
        doc: 'It can be chosen only while this is true.',
      }),
    ),
    hide: flag({ doc: 'While its test is false it is left out, rather than greyed.' }),
    stay: flag({ doc: 'The menu comes back after it, as in a shop.' }),
    autopilot: choice(['may', 'first', 'never'], {
      doc: 'Whether the autopilot chooses it, and before the others.',
    }),
  },
  check(node, complain) {
    if (node.children.length > 0) checkScript(node, complain);
  },
  begin: (_world, _node, _self, step) => ({ judge: () => step.runScript() }),
});

export const Menu = defineStep({
  tag: 'Menu',
  doc: 'Offers the player its items, and waits until one that does not `stay` has run.',
  family: 'action',
  holds: [Item.family],
  fields: {
    speaker: template({ default: '', doc: 'Who offers it.' }),
    title: template({ default: '', doc: 'Its heading.' }),
    text: template({ default: '', doc: 'What stands above the items.' }),
    portrait: optional(file({ doc: 'An image beside the text, if not that of the `<Speaker>`.' })),
    pause: flag({ default: true, doc: 'The page stops the clock while it waits for a choice.' }),
  },
  state: {
    chosen: integer({ default: NONE, doc: 'The item whose script is running.' }),
    offeredAt: integer({ default: 0, doc: 'The tick since which it has waited for a choice.' }),
    tried: numbers({ doc: 'The items that have been chosen since it opened.' }),
  },
  check({ children }, complain) {
    if (children.every(({ values }) => values.stay)) {
      complain('<Menu> needs an <Item> without stay, to leave it by');
    } else if (children.length > CHOICE_CONTROLS.length) {
      complain(`<Menu> is over the limit of ${CHOICE_CONTROLS.length} items`);
    }
  },
  begin: (world, node, self, menu) => ({
    isMetByAny: true,
    start: () => (self.offeredAt = world.tick),
    judge(): Verdict {
      if (world.tick === menu.beganAt && isOpenElsewhere(world, menu)) {
        return { failed: 'The menu is open already.' };
      }
      if (self.chosen === NONE) {
        const available = menu.children.filter((item) => isAvailable(world, item, evaluate));
        if (available.length === 0) return 'met';
        const pick = choiceOf(world, menu, available);
        if (!pick) return 'open';
        self.chosen = menu.children.indexOf(pick);
        self.tried = [...new Set([...self.tried, self.chosen])];
        world.resource(Chooser).lastChoiceAt = world.tick;
      }

      const item = menu.children[self.chosen];
      const verdict = item.advance();
      if (verdict !== 'met' || !node.children[self.chosen].values.stay) return verdict;
      item.reset();
      self.chosen = NONE;
      self.offeredAt = world.tick;
      return 'open';
    },
  }),
});

type MenuState = Values<typeof Menu.state>;

function settingsOf(item: Step): Values<typeof Item.fields> {
  return item.node.values as Values<typeof Item.fields>;
}

function isAvailable(world: World, item: Step, ask: typeof evaluate): boolean {
  const { test } = settingsOf(item);
  return !test || ask(world, test, item.event) === true;
}

/** A rule may fire again while its menu is open, as when a ship bumps a station twice. */
function isOpenElsewhere(world: World, menu: Step): boolean {
  return runningSteps(world).some(
    (step) => step !== menu && step.node === menu.node && step.status === 'open',
  );
}

/** Of the menus that wait for a choice, the one that opened first. */
function frontMenu(world: World): Step | undefined {
  return runningSteps(world)
    .filter(({ node, status }) => node.declaration === Menu && status === 'open')
    .filter(({ self }) => (self as MenuState).chosen === NONE)
    .sort((a, b) => a.beganAt - b.beganAt)[0];
}

function choiceOf(world: World, menu: Step, available: readonly Step[]): Step | undefined {
  const { isAutopilot, lastChoiceAt } = world.resource(Chooser);
  const { offeredAt, tried } = menu.self as MenuState;
  // One press is one choice, and only of a menu that the player can have seen.
  if (lastChoiceAt === world.tick || offeredAt === world.tick) return undefined;

  const indexOf = (item: Step): number => menu.children.indexOf(item);
  const inputs = seatsOf(world).map((seat) => world.input.ofSeat(seat));
  let pick = available.find((item) =>
    inputs.some((input) => input.wasPressed([CHOICE_CONTROLS[indexOf(item)]])),
  );
  const pilots = inputs.filter((input) => input.isHeld([AUTOPILOT_CONTROL])).length;
  const isLeftToPilots = pilots > 0 && pilots === takenSeats(world).length;
  if (
    (isAutopilot || isLeftToPilots) &&
    world.tick - Math.max(offeredAt, lastChoiceAt) >= AUTOPILOT_DELAY
  ) {
    pick ??= autopilotsPick(available.filter((item) => !tried.includes(indexOf(item))));
  }
  return pick && frontMenu(world) === menu ? pick : undefined;
}

/** Each item that stays, once, and then a way out. */
function autopilotsPick(items: readonly Step[]): Step | undefined {
  const rankOf = (item: Step): number => {
    const { stay, autopilot } = settingsOf(item);
    const loses = item.script.some(({ node }) => node.declaration.tag === 'Lose');
    return 4 * Number(loses) + 2 * Number(!stay) + Number(autopilot !== 'first');
  };
  return items
    .filter((item) => settingsOf(item).autopilot !== 'never')
    .sort((a, b) => rankOf(a) - rankOf(b))[0];
}

export function chooseByAutopilot(world: World): void {
  if (scriptNodes(world).some(({ declaration }) => declaration === Menu)) {
    world.resource(Chooser).isAutopilot = true;
  }
}

/** Keeps `check --fly` going while a rule's menu is open. A mission speaks of its own. */
export function openMenus(world: World): Unfinished[] {
  const menu = world.outcome === 'running' ? frontMenu(world) : undefined;
  return menu?.isInRule ? [{ place: menu.node.place, message: 'this menu is still open' }] : [];
}

/** A `<Menu>` that waits for a choice. `portrait` is a key in the level's `files`. */
export interface MenuView {
  readonly speaker: string;
  readonly title: string;
  readonly text: string;
  readonly portrait?: string;
  /** True if the clock is to stop until the player chooses. */
  readonly pauses: boolean;
  /** The tick in which it opened, which tells one menu from the next. */
  readonly openedAt: number;
  /** To choose one, run a tick with its `control` held, and then one without. */
  readonly items: readonly {
    readonly text: string;
    readonly control: string;
    readonly isEnabled: boolean;
  }[];
}

/** The menu that the player is to see now, if any. */
export function menuOf(world: World): MenuView | undefined {
  const menu = world.outcome === 'running' ? frontMenu(world) : undefined;
  if (!menu) return undefined;
  const values = menu.node.values as Values<typeof Menu.fields>;
  const items = menu.children.flatMap((item, index) => {
    const settings = settingsOf(item);
    const isEnabled = isAvailable(world, item, peek);
    if (!isEnabled && settings.hide) return [];
    return {
      text: fillIn(world, settings.text, menu.event),
      control: CHOICE_CONTROLS[index],
      isEnabled,
    };
  });
  // With nothing to choose it closes in the next tick, which a pause would keep from coming.
  if (!items.some(({ isEnabled }) => isEnabled)) return undefined;
  const speaker = fillIn(world, values.speaker, menu.event);
  return {
    speaker,
    title: fillIn(world, values.title, menu.event),
    text: fillIn(world, values.text, menu.event),
    portrait: values.portrait ?? portraitOfSpeaker(world, speaker),
    pauses: values.pause,
    openedAt: menu.beganAt,
    items,
  };
}
