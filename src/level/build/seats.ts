/** Checks a level's `<Player>`s against its entities and controllers. */
import { takesInput } from '../../ecs/controller';
import { nodesOf, type ElementNode } from '../../ecs/element';
import { MAX_SEATS } from '../../ecs/input';
import { LevelSettings } from '../../elements/level';
import { Player, Respawn } from '../../components/player';
import type { Problems } from '../diagnostic';
import { Group, isEntity } from '../elements';
import type { Names } from '../read/names';
import type { LevelNode } from '../read/reader';
import { quote, whereIs } from '../wording';

type PlayerNode = ElementNode<typeof Player.fields>;

/** The controllers that each ship gets besides its own, by its name. */
export function standInsByShip(nodes: readonly LevelNode[]): Map<string, readonly string[]> {
  return new Map(soundPlayers(nodes).map(({ values }) => [values.entity, values.standIn]));
}

export function checkSeats(nodes: readonly LevelNode[], names: Names, problems: Problems): void {
  const players = soundPlayers(nodes);
  const [respawn] = nodesOf(nodes, Respawn);
  if (respawn && nodesOf(nodes, Player).length === 0) {
    problems.error(respawn.place, '<Respawn> needs a <Player>, whose ship it brings back');
  }
  if (players.length === 0) return;
  if (players.length > MAX_SEATS) {
    problems.error(
      players[MAX_SEATS].place,
      `the count of seats is over the limit of ${MAX_SEATS}`,
    );
  }

  const [settings] = nodesOf(nodes, LevelSettings);
  const first = players[0].values.entity;
  if (settings.values.player && settings.values.player !== first) {
    const message = `player: the first <Player> gives that seat to ${quote(first)}; leave this out`;
    problems.error(settings.given.get('player')!, message);
  }

  const placed = new Map(namesPlaced(nodes));
  const inputControllers = nodes
    .filter(({ declaration }) => declaration.type === 'controller' && takesInput(declaration))
    .map(({ values }) => values.name);
  for (const player of players) {
    const { entity, standIn } = player.values;
    const at = player.given.get('entity')!;
    const earlier = players.find(({ values }) => values.entity === entity)!;
    if (earlier !== player) {
      const where = whereIs(earlier.place, at);
      problems.error(at, `entity: ${quote(entity)} already has a seat, on ${where}`);
    } else if (!placed.has(entity) && names.has('Entity', entity)) {
      problems.error(at, `entity: ${quote(entity)} must be in the level from the start`);
    } else if (respawn && placed.get(entity) === 'nested') {
      problems.error(at, `entity: ${quote(entity)} is nested in another, so it cannot respawn`);
    }
    for (const name of standIn.filter((each) => inputControllers.includes(each))) {
      const message = `standIn: ${quote(name)} takes input, and an empty seat has none; name a pilot, such as an <AttackController>`;
      problems.error(player.given.get('standIn')!, message);
    }
  }
}

function soundPlayers(nodes: readonly LevelNode[]): PlayerNode[] {
  return nodesOf(
    nodes.filter((node) => node.isSound),
    Player,
  );
}

type Depth = 'root' | 'nested';

function namesPlaced(nodes: readonly ElementNode[], depth: Depth = 'root'): [string, Depth][] {
  return nodes.flatMap((node): [string, Depth][] => {
    if (isEntity(node)) return [[node.values.name, depth], ...namesPlaced(node.children, 'nested')];
    return node.declaration === Group ? namesPlaced(node.children) : [];
  });
}
