import type { Entity, EntityRef, World } from '../../ecs';
import { DYNAMIC, RigidBody } from '../rigid-body';

/** The body that a collision shook the most, which is the lighter, and its change of speed. */
export function knockOf(
  world: World,
  { entity, other, impulse }: { entity: EntityRef; other: EntityRef; impulse: number },
): { body: Entity; speed: number } | undefined {
  const { type, mass } = world.readColumns(RigidBody);
  const [body] = [entity, other]
    .flatMap((ref) => world.resolve(ref) ?? [])
    .filter((each) => type[each] === DYNAMIC)
    .sort((a, b) => mass[a] - mass[b]);
  return body === undefined ? undefined : { body, speed: impulse / mass[body] };
}
