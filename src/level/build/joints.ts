import { Joint } from '../../components/joint';
import { RigidBody } from '../../components/rigid-body';
import { nodesOf } from '../../ecs/element';
import type { ElementNode } from '../../ecs/element';
import type { Prefab } from '../../ecs/prefab';
import type { Problems } from '../problems';
import { quote } from '../wording';

/** A joint is made as the level starts, so both of its ends must be bodies by then. */
export function checkJoints(
  nodes: readonly ElementNode[],
  entities: readonly Prefab[],
  problems: Problems,
): void {
  const bodies = new Set(
    entities.filter(({ components }) => components.has(RigidBody)).map(({ name }) => name),
  );
  for (const { values, given } of nodesOf(nodes, Joint)) {
    for (const end of ['a', 'b'] as const) {
      if (bodies.has(values[end])) continue;
      const message = `${end}: ${quote(values[end])} must be a <PhysicsEntity> that rides on no other`;
      problems.error(given.get(end)!, message);
    }
  }
}
