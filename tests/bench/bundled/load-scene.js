import { Document, NodeIO } from '@gltf-transform/core';
import quickhull from 'quickhull3d';
import { diskSource } from '../../../src/cli/disk-source';
import { modelOf, poseOf } from '../../../src/components/body';
import { Collider } from '../../../src/components/collider';
import { RigidBody } from '../../../src/components/rigid-body';
import { Transform } from '../../../src/components/transform';
import { defineController } from '../../../src/ecs';
import { LevelSettings } from '../../../src/elements/level';
import { createWorld } from '../../../src/level/create-world';
import { formatDiagnostic } from '../../../src/level/diagnostic';
import { loadLevel } from '../../../src/level/load';
import { declarations as gameDeclarations } from '../../../src/simulation/game-setup';

const SCENE_PATH = 'levels/benchmark.xml';

const declarations = [
  ...gameDeclarations,
  defineController({ tag: 'EmptyController', doc: 'Does nothing.', update() {} }),
];

/** Loads a level's XML as if it stood in `levels/`, beside the benchmark's hull. */
export async function loadScene(xml) {
  const files = new Map([
    [SCENE_PATH, new TextEncoder().encode(xml)],
    ['levels/twelve-points.glb', await twelvePoints()],
  ]);
  const read = async (path) => files.get(path) ?? diskSource.read(path);
  const source = { ...diskSource, read };
  const { level, diagnostics } = await loadLevel(SCENE_PATH, { source, declarations });
  if (!level) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return level;
}

/** The scene as plain data for a peer, in order of entity. Each body has one centred shape. */
export async function describeScene(xml) {
  const world = createWorld(await loadScene(xml));
  const bodies = Array.from(world.query(RigidBody), (entity) => {
    const { type, mass, velocity, angularVelocity } = world.get(entity, RigidBody);
    const { friction, restitution } = world.get(entity, Collider);
    return {
      ...poseOf(world, entity),
      shape: modelOf(world, entity).shapes[0],
      scale: world.get(entity, Transform).scale,
      isStatic: type === 'static',
      velocity: [...velocity],
      angularVelocity: [...angularVelocity],
      mass,
      friction,
      restitution,
    };
  });
  return { bodies, gravity: world.setting(LevelSettings).gravity };
}

/** An icosahedron of radius 1 at most, squashed so that its three moments of inertia differ. */
function twelvePoints() {
  const [short, long] = [0.5257, 0.8507];
  const points = [short, -short]
    .flatMap((a) =>
      [long, -long].flatMap((b) => [
        [0, a, b],
        [a, b, 0],
        [b, 0, a],
      ]),
    )
    .map(([x, y, z]) => [x, 0.85 * y, 0.7 * z]);

  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(points.flat())))
    .setIndices(accessor('SCALAR', new Uint16Array(quickhull(points).flat())));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO().writeBinary(document);
}
