import { parentOf } from '../../components/attached';
import { membersOf } from '../../components/membership';
import { Order, type OrderValues } from '../../components/order';
import { isFlownByStandIn } from '../../components/seated';
import { choice, defineController, defineEvent, keys, number, reference } from '../../ecs';
import type { Entity, SelfOf, World } from '../../ecs';
import { takesInput } from '../../ecs/controller';
import { mainWeaponOf, missilesLeft } from './armament';
import { lintWing } from './lint';
import { stanceOf, Team } from './team';
import { lockOf } from './trigger';

const COMMANDS = ['attack', 'cover', 'break'] as const;
export type Command = (typeof COMMANDS)[number];

/** `entity` has given its wingmen an order: `attack`, `cover` or `break`. `other` is the target to attack. */
export const WingOrdered = defineEvent<{ order: string }>('wingOrder', {
  reported: ['order'],
  types: { entity: 'entity', other: 'entity', order: 'text' },
});

/** Lets the player give wingmen orders. */
export const WingController = defineController({
  tag: 'WingController',
  doc: 'Lets the player give wingmen orders.',
  // After the weapons, so that an order takes the lock of this very tick.
  order: 1,
  fields: {
    group: reference({
      of: 'Group',
      default: '',
      doc: 'Who obeys, if not every armed ship of the team that has a pilot.',
    }),
    attack: keys({
      default: '1 PadLeft',
      label: 'Wing: attack',
      doc: 'They attack the locked target.',
    }),
    cover: keys({
      default: '2 PadRight',
      label: 'Wing: cover me',
      doc: 'They keep by the ship, and fight what comes near it.',
    }),
    break: keys({
      default: '3 PadX',
      label: 'Wing: break',
      doc: 'They choose their own targets.',
    }),
    next: keys({
      default: '4',
      label: 'Wing order',
      doc: 'Gives the next of the three. A touch screen has a button for this alone.',
    }),
  },
  state: {
    command: choice(['none', ...COMMANDS], { doc: 'The last that was given.' }),
    reply: choice(['obeyed', 'noTarget', 'noWingmen'], { doc: 'What came of it.' }),
    commandTime: number({ default: -Infinity, unit: 's', doc: 'When it was given.' }),
  },
  lint: lintWing,
  update(world, leader, self): void {
    const command = commandGiven(world, self);
    if (!command) return;
    self.command = command;
    self.commandTime = world.time;

    const wingmen = wingmenOf(world, leader, self.group);
    const target = command === 'attack' ? lockOf(world, leader) : undefined;
    if (wingmen.length === 0) self.reply = 'noWingmen';
    else self.reply = command === 'attack' && target === undefined ? 'noTarget' : 'obeyed';
    if (self.reply !== 'obeyed') return;

    const order: OrderValues =
      command === 'cover' ? { task: 'guard', target: leader } : { task: 'attack', target };
    for (const wingman of wingmen) world.add(wingman, Order, order);
    world.emit(WingOrdered, { entity: leader, other: target, order: command });
  },
});

function commandGiven({ input }: World, self: SelfOf<typeof WingController>): Command | undefined {
  if (!input.wasPressed(self.next)) return COMMANDS.find((each) => input.wasPressed(self[each]));
  const last = COMMANDS.findIndex((each) => each === self.command);
  return COMMANDS[(last + 1) % COMMANDS.length];
}

export function wingmenOf(world: World, leader: Entity, group: string): Entity[] {
  const hasPilot = (ship: Entity): boolean => {
    const controllers = world.controllers.on(ship).filter(({ enabled }) => enabled);
    const isPlayer = world.controllers.on(ship).some(({ controller }) => takesInput(controller));
    return controllers.length > 0 && (!isPlayer || isFlownByStandIn(world, ship));
  };
  if (group) return membersOf(world, group).filter(hasPilot);

  // A ship whose weapons are all in turrets is no fighter, and has its own course to keep.
  return [...world.query(Team)].filter(
    (ship) =>
      stanceOf(world, leader, ship) === 'friend' &&
      parentOf(world, ship) === undefined &&
      hasPilot(ship) &&
      Boolean(mainWeaponOf(world, ship) ?? missilesLeft(world, ship)),
  );
}
