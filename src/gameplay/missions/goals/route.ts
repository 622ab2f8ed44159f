import { Order } from '../../../components/order';
import type { OrderValues } from '../../../components/order';
import { integer, number, references } from '../../../ecs';
import type { World } from '../../../ecs';
import { ACTOR, defineCondition, isPlayer } from '../../conditions';
import type { Marker, Verdict } from '../../conditions';
import { markerOn } from '../place';
import { runOf } from '../run';
import { Racer } from './racer';

export const Route = defineCondition({
  tag: 'Route',
  doc: 'A ship flies through gates in order. The pilots of rivals, and of `entity`, are ordered round it.',
  fields: {
    gates: references({ of: 'Entity', doc: 'In order. Each is a disc that faces along its X.' }),
    radius: number({ default: 20, above: 0, unit: 'm', doc: 'Of the opening of a gate.' }),
    laps: integer({ default: 1, min: 1, doc: 'How many times round.' }),
    entity: ACTOR,
    rivals: references({ of: 'Entity', doc: 'Ships that race along.' }),
    rank: integer({ default: 1, min: 1, doc: 'It fails once this many rivals have finished.' }),
  },
  check({ values: { gates, entity, rivals } }, complain) {
    if (gates.length === 0) complain('<Route> needs at least one gate', 'gates');
    if (rivals.includes(entity)) complain(`"${entity}" cannot be its own rival`, 'rivals');
  },
  begin(world, { values }) {
    const racer = new Racer(world, values, values.entity);
    const rivals = values.rivals.map((name) => new Racer(world, values, name));
    const total = racer.gatesLeft;
    const race = { circuit: values, splits: racer.splits, rank: 1, racers: 1 + rivals.length };
    const isPlayers = isPlayer(world, values.entity);
    const pilots = isPlayers ? rivals : [racer, ...rivals];
    const isRace = total > 1 || rivals.length > 0;
    if (isPlayers && isRace) runOf(world).race = race;

    function judge(): Verdict {
      for (const each of [racer, ...rivals]) each.update();
      for (const pilot of pilots) instruct(world, pilot, pilot.order());
      race.rank = 1 + rivals.filter((rival) => rival.isAheadOf(racer)).length;

      if (racer.gatesLeft === 0) return 'met';
      const finishers = rivals.filter((rival) => rival.gatesLeft === 0);
      if (finishers.length < values.rank) return 'open';
      return { failed: `${finishers.map(({ name }) => name).join(', ')} finished ahead.` };
    }

    return {
      text: isPlayers ? 'Fly through the gates' : `See ${values.entity} through the gates`,
      needs: [values.entity, ...values.gates],
      judge,
      end: () => pilots.forEach((pilot) => instruct(world, pilot, { task: 'none' })),
      progress: () => ({ done: racer.splits.length, total }),
      markers: () => markGates(world, racer),
      order: () => (isPlayers ? racer.order() : { task: 'guard', target: values.entity }),
      memory: () => [racer, ...rivals].flatMap(({ splits }) => [splits.length, ...splits]),
    };
  },
});

function instruct(world: World, { ship }: Racer, order: OrderValues): void {
  if (ship !== undefined) world.add(ship, Order, order);
}

function markGates(world: World, racer: Racer): Marker[] {
  return [racer.gate(), racer.gate(1)].flatMap((gate, ahead) =>
    gate === undefined ? [] : { ...markerOn(world, gate), upcoming: ahead > 0 },
  );
}
