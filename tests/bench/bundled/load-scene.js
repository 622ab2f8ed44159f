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
import { gravityAt } from '../../../src/physics/gravity';
import { declarations as gameDeclarations } from '../../../src/simulation/game-setup';

const SCENE_PATH = 'levels/benchmark.xml';

const declarations = [
  ...gameDeclarations,
  defineController({ tag: 'EmptyController', doc: 'Does nothing.', update() {} }),
];

/** Loads a level's XML as if it stood in `levels/`, beside the benchmark's models. */
export async function loadScene(xml) {
  const files = new Map([
    [SCENE_PATH, () => new TextEncoder().encode(xml)],
    ['levels/twelve-points.glb', twelvePoints],
    ['levels/terrain.glb', terrain],
  ]);
  const read = async (path) => files.get(path)?.() ?? diskSource.read(path);
  const source = { ...diskSource, read };
  const { level, diagnostics } = await loadLevel(SCENE_PATH, { source, declarations });
  if (!level) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return level;
}

/** The scene as plain data for a peer, in order of entity. Each body has one centred shape. */
export async function describeScene(xml) {
  const world = createWorld(await loadScene(xml));
  const { gravity } = world.setting(LevelSettings);
  const bodies = Array.from(world.query(RigidBody), (entity) => {
    const { type, mass, velocity, angularVelocity } = world.get(entity, RigidBody);
    const { friction, restitution } = world.get(entity, Collider);
    const pose = poseOf(world, entity);
    const pull = gravityAt(world, pose.position, entity);
    return {
      ...pose,
      pullOfWells: pull.map((part, axis) => part - gravity[axis]),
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
  return { bodies, gravity };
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

  return modelFile(points, quickhull(points));
}

/** A strip of 100,000 triangles, 40 km by 320 m, whose bumps reach 1 m above and below its middle. */
function terrain() {
  const [along, across, cell] = [2500, 20, 16];
  const points = [];
  const triangles = [];
  for (let row = 0; row <= along; row++) {
    for (let column = 0; column <= across; column++) {
      const at = points.push([cell * column, Math.sin(1.3 * row + 2.1 * column), cell * row]) - 1;
      if (row === along || column === across) continue;
      const next = at + across + 1;
      triangles.push([at, next, at + 1], [at + 1, next, next + 1]);
    }
  }
  return modelFile(points, triangles);
}

function modelFile(points, triangles) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(points.flat())))
    .setIndices(accessor('SCALAR', new Uint16Array(triangles.flat())));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO().writeBinary(document);
}
