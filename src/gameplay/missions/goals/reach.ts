import { shipOfSeat } from '../../../components/seated';
import { number, vector, type EntityRef } from '../../../ecs';
import { displacement, timeOfEntry } from '../../../steering';
import { ACTOR, defineCondition, isPlayer, named, PLAYERS } from '../../conditions';
import { placeBehind } from '../../following';
import { findPlace, MARK } from '../places';

export const Reach = defineCondition({
  tag: 'Reach',
  doc: "An entity's path touches a sphere.",
  fields: {
    position: vector({ unit: 'm', doc: 'Its centre; with `mark`, an offset in world axes.' }),
    radius: number({ default: 50, above: 0, unit: 'm', doc: 'How near counts.' }),
    mark: MARK,
    entity: ACTOR,
    players: PLAYERS,
  },
  check({ values: { entity, mark } }, complain) {
    if (mark && mark === entity) complain(`"${mark}" cannot reach itself`, 'mark');
  },
  begin(world, { values }) {
    const { position, radius, mark, entity } = values;
    const isPlayers = isPlayer(world, entity);
    const place = mark || 'the marker';
    const markRef = (): EntityRef => world.entities.referByName(mark);
    return {
      text: isPlayers ? `Fly to ${place}` : `See ${entity} to ${place}`,
      needs: mark ? [entity, mark] : [entity],
      judge() {
        const zone = { position: [...position], radius, mark: markRef() };
        return timeOfEntry(world, named(world, entity), zone, 0) === undefined ? 'open' : 'met';
      },
      markers: () => [
        { position: findPlace(world, values).position, mark: markRef(), upcoming: !isPlayers },
      ],
      order(seat) {
        if (isPlayers) return { task: 'reach', target: mark, position, radius };

        // A ship that follows the player gets there only if the player leads it there.
        const offset = placeBehind(world, named(world, entity), shipOfSeat(world, seat));
        if (!offset) return { task: 'guard', target: entity };
        return { task: 'reach', target: mark, position: displacement(offset, position), radius };
      },
    };
  },
});
