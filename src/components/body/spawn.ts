import { withComponent } from '../../ecs';
import type { EntityRef, Prefab, World } from '../../ecs';
import { valuesIn } from '../../ecs/prefab';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { RigidBody } from '../rigid-body';
import { Transform } from '../transform';

/** Where and how fast a spawned entity starts. What is left out stays as the prefab has it. */
export interface Placement {
  position?: ReadonlyVec3;
  rotation?: ReadonlyQuat;
  scale?: number;
  velocity?: ReadonlyVec3;
  angularVelocity?: ReadonlyVec3;
}

/** `world.spawn`, with another pose or motion than the prefab's own. */
export function spawnAt(world: World, prefab: Prefab, placement: Placement = {}): EntityRef {
  const pose = valuesIn(prefab, Transform);
  const placed = withComponent(prefab, Transform, {
    position: placement.position ?? pose?.position,
    rotation: placement.rotation ?? pose?.rotation,
    scale: placement.scale ?? pose?.scale,
  });
  const body = valuesIn(prefab, RigidBody);
  if (!body) return world.spawn(placed);

  const velocity = placement.velocity ?? body.velocity;
  const angularVelocity = placement.angularVelocity ?? body.angularVelocity;
  return world.spawn(withComponent(placed, RigidBody, { velocity, angularVelocity }));
}
