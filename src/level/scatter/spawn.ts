/** Puts the copies of every `<Scatter>` into a world, with no object made for each. */
import type { Placement } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Prefab, World } from '../../ecs';
import { assemble } from '../../ecs/assemble';
import { valuesIn } from '../../ecs/prefab';
import { SPARE_ROWS } from '../../ecs/storage';
import { Random } from '../../math/random';
import { quat, readVec3, vec3 } from '../../math/vector';
import { addOrbit } from './orbit';
import type { ScatterPlan } from './plan';

export function spawnScatters(world: World, plans: readonly ScatterPlan[]): void {
  // Growing the columns once is quicker, and leaves no old ones to collect.
  const rows = plans.reduce(
    (sum, plan) => sum + plan.values.count,
    world.entities.idLimit + SPARE_ROWS,
  );
  for (const { components } of plans.flatMap((plan) => plan.templates)) {
    for (const component of components.keys()) world.storage.table(component).reserve(rows);
  }
  for (const plan of plans) spawnCopies(world, plan);
}

function spawnCopies(world: World, plan: ScatterPlan): void {
  const { values, orbit, choices, positions, scales } = plan;
  const random = new Random(plan.seed);
  const position = vec3.create();
  const rotation = quat.create();
  const velocity = vec3.create();
  const angularVelocity = vec3.create();
  const placement = { position, rotation, velocity, angularVelocity, scale: 1 };
  const stamps = plan.templates.map((template) => stampOf(world, template, placement));

  for (let copy = 0; copy < values.count; copy++) {
    placement.scale = scales[copy];
    readVec3(position, positions, copy);
    random.rotation(rotation);
    vec3.scale(angularVelocity, random.direction(angularVelocity), random.between(...values.spin));
    const speed = random.between(...values.speed);
    vec3.scaleAndAdd(velocity, values.velocity, random.direction(velocity), speed);
    if (orbit) addOrbit(velocity, position, orbit);
    stamps[choices[copy]]();
  }
}

/** A function that makes one copy of the template, as `placement` then stands. */
function stampOf(world: World, template: Prefab, placement: Required<Placement>): () => void {
  // One prefab serves for all: its values are the very vectors that the caller changes.
  const components = new Map(template.components).set(Transform, placement);
  const prefab = { ...template, components };
  const body = valuesIn(template, RigidBody);
  const { velocity, angularVelocity } = placement;
  if (body) components.set(RigidBody, { ...body, velocity, angularVelocity });
  return () => assemble(world, world.entities.create(), prefab);
}
