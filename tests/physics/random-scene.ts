/** Seeded scenes for the property tests, built without XML. */
import { onTestFinished } from 'vitest';
import { Collider } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { rememberPoses, Transform } from '../../src/components/transform';
import { World } from '../../src/ecs/world';
import { Random } from '../../src/math/random';
import { physics } from '../../src/physics/system';
import { createPhysicsModel, PhysicsModels } from '../../src/shapes/physics-model';
import { Simulation } from '../../src/simulation/simulation';
import { plus, times } from './scene';

const HERE = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const OCTAHEDRON = {
  positions: Float32Array.of(1, 0, 0, -0.7, 0, 0, 0, 0.8, 0, 0, -0.6, 0, 0, 0, 0.9, 0, 0, -0.5),
  indices: Uint32Array.of(0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5),
};
const BALL = { kind: 'sphere', radius: 1, ...HERE };
const SHAPES = [
  [BALL],
  [{ kind: 'box', halfSize: [0.7, 0.5, 0.3], ...HERE }],
  [{ kind: 'capsule', radius: 0.4, halfHeight: 0.6, ...HERE }],
  [{ kind: 'hull', ...OCTAHEDRON, ...HERE }],
  [0.6, -0.4].map((x) => ({ ...BALL, radius: 0.4, position: [x, 0, 0] })),
];

export function createScene(seed) {
  const world = new World();
  world.resource(PhysicsModels).push(...SHAPES.map((shapes) => createPhysicsModel({ shapes })));
  const random = new Random(seed);
  onTestFinished(() => world.dispose());

  return {
    world,
    random,
    start: () => new Simulation(world, [rememberPoses, physics]),
    /** A vector up to `size` long, from `base`. */
    within: (size, base = [0, 0, 0]) => plus(base, times(random.inUnitSphere([]), size)),
    /** By default a body of any model, turned any way. */
    spawn({
      position,
      scale = 1,
      model = Math.floor(random.next() * SHAPES.length),
      collider = {},
      ...motion
    }) {
      const components = new Map([
        [Transform, { position, scale, rotation: random.rotation([]) }],
        [RigidBody, motion],
        [Collider, { model, ...collider }],
      ]);
      return world.resolve(world.spawn({ components }));
    },
  };
}
