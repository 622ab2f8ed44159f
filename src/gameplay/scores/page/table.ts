import type { World } from '../../../ecs';
import { formatValue } from '../../../ecs/expression';
import { element } from '../../../ui/dom';
import { nameOfSeat } from '../../../ui/names';
import { standingsOf } from '../scoreboard';
import './scores.css';

/** Every seat's score, with `own` picked out. */
export function scoreTable(world: World, own: number): HTMLElement {
  const captions = ['', 'Pilot', 'Kills', 'Deaths', 'Points'];
  const head = element('tr', '', ...captions.map((text) => element('th', 'caption', text)));
  const rows = standingsOf(world).map(({ seat, rank, kills, deaths, points }) => {
    const cells = [rank, nameOfSeat(world, seat), kills, deaths, formatValue(points)];
    const kind = seat === own ? 'own' : world.input.isTaken(seat) ? '' : 'stand-in';
    return element('tr', kind, ...cells.map((cell) => element('td', '', `${cell}`)));
  });
  const table = element(
    'table',
    'scores',
    element('thead', '', head),
    element('tbody', '', ...rows),
  );
  table.ariaLabel = 'Scores';
  return table;
}
