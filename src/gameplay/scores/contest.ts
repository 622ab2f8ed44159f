/** What scripts can do with scores. */
import { addScore, scoreOf } from '../../components/score';
import { isSeatLost, seatsOf } from '../../components/seated';
import { expression, number, optional } from '../../ecs';
import { evaluate } from '../../ecs/expression';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { lintSeats, seatsField, seatsIn } from '../audience';
import { defineAction, defineCondition } from '../conditions';
import { setWinners } from '../ending';
import { standingsOf } from './scoreboard';

export const ScoreAction = defineAction({
  tag: 'Score',
  doc: 'Gives seats points.',
  fields: {
    for: seatsField('Who gets them, if not every seat'),
    points: expression({ type: 'number', doc: 'How many. Below 0 it takes some away.' }),
  },
  lint: lintSeats,
  perform(world, values, _self, step) {
    const points = evaluate(world, values.points, step.event);
    const seats = values.for ? seatsIn(world, values.for, step) : seatsOf(world);
    for (const seat of seats) addScore(world, seat, { points });
  },
});

export const Contest = defineCondition({
  tag: 'Contest',
  doc: 'The seats play against each other. It is met at either limit, or when only one still has a ship, and a win is then for those that lead.',
  fields: {
    points: optional(number({ above: 0, doc: 'The score that ends it.' })),
    seconds: optional(number({ above: 0, unit: 's', doc: 'The time that ends it.' })),
  },
  begin(world, { values: { points = Infinity, seconds = Infinity } }, _self, step) {
    const secondsLeft = (): number => seconds - (world.tick - step.beganAt) / TICKS_PER_SECOND;

    function winners(): number[] | undefined {
      const seats = seatsOf(world);
      const survivors = seats.filter((seat) => !isSeatLost(world, seat));
      if (seats.length > 1 && survivors.length <= 1) return survivors;
      const leaders = standingsOf(world).filter(({ rank }) => rank === 1);
      const isOver = leaders[0].points >= points || secondsLeft() <= 0;
      return isOver ? leaders.map(({ seat }) => seat) : undefined;
    }

    return {
      text: points < Infinity ? `Be first to ${points}` : 'Beat the others',
      judge() {
        const seats = winners();
        if (seats) setWinners(world, seats);
        return seats ? 'met' : 'open';
      },
      secondsLeft,
      progress: (seat) => ({
        done: scoreOf(world, seat).points,
        total: points < Infinity ? points : 0,
      }),
      order: () => ({ task: 'attack' }),
    };
  },
});
