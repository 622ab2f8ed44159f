import { withComponent } from '../../ecs';
import type { EntityRef, Prefab, World } from '../../ecs';
import { valuesIn } from '../../ecs/prefab';
import { composePoses, createPose } from '../../math/pose';
import { NO_ROTATION, vec3, ZERO } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { PhysicsModels } from '../../shapes/physics-model';
import { Attached } from '../attached';
import { Collider } from '../collider';
import { RigidBody } from '../rigid-body';
import { Transform } from '../transform';

/** What is left out stays as the prefab has it. */
export interface Placement {
  position?: ReadonlyVec3;
  rotation?: ReadonlyQuat;
  scale?: number;
  velocity?: ReadonlyVec3;
  angularVelocity?: ReadonlyVec3;
}

/** Spawns a prefab, and the entities that ride on it, at the end of the tick. */
export function spawnAt(world: World, prefab: Prefab, placement: Placement = {}): EntityRef {
  const own = valuesIn(prefab, Transform);
  const position = vec3.clone(placement.position ?? own?.position ?? ZERO);
  const rotation = [...(placement.rotation ?? own?.rotation ?? NO_ROTATION)];
  const scale = placement.scale ?? own?.scale ?? 1;
  const placed = withComponent(prefab, Transform, { position, rotation, scale });
  const parent = world.spawn(withMotion(world, placed, placement, scale));

  for (const child of prefab.children ?? []) {
    const local = valuesIn(child, Transform);
    const offset = {
      position: vec3.scale(vec3.create(), local?.position ?? ZERO, scale),
      rotation: local?.rotation ?? NO_ROTATION,
    };
    const pose = composePoses(createPose(), { position, rotation }, offset);
    const rider = withComponent(child, Attached, { parent, ...offset });
    spawnAt(world, rider, { ...pose, scale: scale * (local?.scale ?? 1) });
  }
  return parent;
}

function withMotion(world: World, prefab: Prefab, placement: Placement, scale: number): Prefab {
  const body = valuesIn(prefab, RigidBody);
  if (!body) return prefab;

  const { density, volume } = world.resource(PhysicsModels)[valuesIn(prefab, Collider)?.model ?? 0];
  return withComponent(prefab, RigidBody, {
    mass: density === undefined ? body.mass : density * volume * scale * scale * scale,
    velocity: vec3.clone(placement.velocity ?? body.velocity ?? ZERO),
    angularVelocity: vec3.clone(placement.angularVelocity ?? body.angularVelocity ?? ZERO),
  });
}
