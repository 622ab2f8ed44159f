/** Some attributes name an entity that must be of a certain sort, and there from the start. */
import { Gravity } from '../../components/gravity';
import { Joint } from '../../elements/joint';
import { Group, isEntity } from '../elements/entities';
import { Scatter } from '../elements/scatter';
import type { Problems } from '../problems';
import type { LevelNode } from '../read/level-node';
import type { Names } from '../read/names';
import { quote } from '../wording';

const LINKS = [
  {
    from: Joint,
    keys: ['a', 'b'],
    suits: ({ values }: LevelNode) => values.physicsModel !== undefined,
    need: 'be a <PhysicsEntity> that rides on no other',
  },
  {
    from: Scatter,
    keys: ['orbit'],
    suits: ({ children }: LevelNode) =>
      children.some((child) => child.declaration === Gravity && Number(child.values.strength) > 0),
    need: 'have <Gravity> that pulls, and not ride on another entity',
  },
];

export function checkLinks(nodes: readonly LevelNode[], names: Names, problems: Problems): void {
  const placed = withoutGroups(nodes);
  const named = placed.filter((node) => node.values.name && isEntity(node));
  const entities = new Map(named.map((node) => [node.values.name, node]));

  for (const { from, keys, suits, need } of LINKS) {
    // An unknown name, or an entity with a mistake of its own, has had its message.
    const isWrong = (name: string): boolean => {
      const entity = entities.get(name);
      return entity ? entity.isSound && !suits(entity) : names.has('Entity', name);
    };
    const linking = placed.filter(({ declaration, isSound }) => declaration === from && isSound);
    for (const { values, given } of linking) {
      for (const key of keys) {
        const name = values[key] as string;
        if (isWrong(name)) problems.error(given.get(key)!, `${key}: ${quote(name)} must ${need}`);
      }
    }
  }
}

function withoutGroups(nodes: readonly LevelNode[]): LevelNode[] {
  return nodes.flatMap((node) =>
    node.declaration === Group ? withoutGroups(node.children) : node,
  );
}
