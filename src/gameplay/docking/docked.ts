import { integer, number, reference, TICK_SECONDS, type Entity } from '../../ecs';
import { ACTOR, defineCondition, isPlayer, named, PLAYERS } from '../conditions';
import { measureDocking, portPose } from './measure';
import { DockingPort } from './port';

export const Docked = defineCondition({
  tag: 'Docked',
  doc: 'Met when a ship has stayed in a berth, within the limits that its `DockingPort` sets.',
  fields: {
    entity: ACTOR,
    players: PLAYERS,
    with: reference({ of: 'Entity', doc: 'The entity that has the port.' }),
    seconds: number({ default: 1, min: 0, unit: 's', doc: 'How long the ship must stay.' }),
  },
  state: { ticksDocked: integer({ default: 0, doc: 'How long it has stayed so far.' }) },
  begin(world, { values }, self) {
    const ship = (): Entity => named(world, values.entity);
    const station = (): Entity => named(world, values.with);
    const hasPort = (): boolean => world.has(station(), DockingPort);
    const isPlayers = isPlayer(world, values.entity);
    return {
      text: isPlayers ? `Dock with ${values.with}` : `See ${values.entity} to its berth`,
      needs: [values.entity, values.with],
      judge() {
        if (!hasPort()) return { failed: `${values.with} has no docking port.` };
        self.ticksDocked = measureDocking(world, ship(), station()).isDocked
          ? self.ticksDocked + 1
          : 0;
        return self.ticksDocked * TICK_SECONDS > values.seconds ? 'met' : 'open';
      },
      markers() {
        if (!hasPort()) return [];
        return [{ position: portPose(world, station()).position, mark: world.refer(station()) }];
      },
      order: () =>
        isPlayers
          ? { task: 'dock', target: values.with }
          : { task: 'guard', target: values.entity },
    };
  },
});
