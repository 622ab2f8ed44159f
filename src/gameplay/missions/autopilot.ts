/** Plays the player's part: gives the player's ship orders from the mission, and obeys them. */
import { Order } from '../../components/order';
import { defineController, defineResource } from '../../ecs';
import type { World } from '../../ecs';
import { takesInput } from '../../ecs/controller';
import { inputLimits } from '../../steering';
import { obeyOrder } from '../orders';
import { planFor } from './plan';
import { runOf } from './run';

const PlayerLimits = defineResource({
  create: (world) => inputLimits(world, world.resolve(world.player)!),
});

/** Not exported, so that it is no tag for levels. */
const Autopilot = defineController({
  tag: 'Autopilot',
  doc: "Stands in for the player's input controllers, within their limits.",
  // A player that also has a pilot of its own must get the order before that pilot looks.
  order: -1,
  update(world, ship) {
    world.add(ship, Order, planFor(world));
    const limits = world.resource(PlayerLimits);
    if (limits) obeyOrder(world, ship, limits);
  },
});

export function engageAutopilot(world: World): void {
  const player = world.resolve(world.player);
  if (player === undefined || runOf(world).steps.length === 0) return;
  if (world.has(player, Autopilot)) return;

  for (const attachment of world.controllers.on(player)) {
    if (takesInput(attachment.controller)) attachment.enabled = false;
  }
  world.addController(player, Autopilot);
}
