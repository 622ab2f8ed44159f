import { parentOf } from '../../components/attached';
import { Killed } from '../../components/effect-events';
import { addScore, scoreOf, type Score } from '../../components/score';
import { seatOf, seatOfShip, seatsOf } from '../../components/seated';
import { defineElement, Destroyed, NO_ENTITY, number, type World } from '../../ecs';

export const Scoreboard = defineElement({
  tag: 'Scoreboard',
  doc: "Counts each seat's kills, deaths and points, and shows them.",
  once: true,
  fields: {
    kill: number({ default: 1, doc: 'Points for destroying a ship of another team.' }),
    death: number({ default: 0, doc: 'Points for losing a ship. Make it negative for a penalty.' }),
  },
});

export function countKills(world: World): void {
  const [board] = world.elements(Scoreboard);
  if (!board || world.outcome !== 'running') return;
  const { kill, death } = board.values;

  for (const { entity = NO_ENTITY, other = NO_ENTITY, isEnemy } of world.events(Killed)) {
    const seat = seatOf(world, other);
    const isWholeShip = parentOf(world, entity) === undefined;
    if (seat === undefined || !isEnemy || !isWholeShip || seat === seatOf(world, entity)) continue;
    addScore(world, seat, { kills: 1, points: kill });
  }
  for (const { entity } of world.events(Destroyed)) {
    const seat = seatOfShip(world, entity);
    if (seat !== undefined) addScore(world, seat, { deaths: 1, points: death });
  }
}

/** A row of the scoreboard. Seats with equal points share a `rank`, which counts from 1. */
export interface Standing extends Readonly<Score> {
  readonly seat: number;
  readonly rank: number;
}

/** Every seat's score, the best first. */
export function standingsOf(world: World): Standing[] {
  const scores = seatsOf(world).map((seat) => ({ ...scoreOf(world, seat), seat }));
  return scores
    .map((own) => ({ ...own, rank: 1 + scores.filter(({ points }) => points > own.points).length }))
    .sort((a, b) => a.rank - b.rank || a.deaths - b.deaths);
}
