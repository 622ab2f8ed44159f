import { expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { Renderable } from '../../src/components/renderable';
import { Transform } from '../../src/components/transform';
import { createWorld } from '../../src/level/create-world';
import { transformPoint } from '../../src/math/pose';
import { boundsOf, pointsOf, wholeGeometry } from '../../src/meshes/geometry';
import { expectErrors, level, loadGood } from '../level/support';
import { expectNear } from '../support/expect-near';
import { volumeOf } from './measure';
import { sampleBox, toGlb } from './sample-models';

/**
 * A hull of 1 × 2 × 4 about (10, 20, 30). Its turret, half that size, pivots 3 m above its middle,
 * and has a barrel of a quarter the size 2 m ahead of that.
 */
const carrier = sampleBox(({ document, node, paint }) => {
  paint();
  const add = (parent, name, translation, scale = 1) => {
    const child = document.createNode(name).setTranslation(translation);
    parent.addChild(child.setScale([scale, scale, scale]));
    return child;
  };
  const turret = add(node.setName('hull'), 'Top turret', [0, 3, 0], 0.5).setMesh(node.getMesh());
  add(turret, 'barrel', [0, 0, 4], 0.5).setMesh(node.getMesh());
  for (const name of ['socket', 'lamp', 'lamp']) add(node, name, [0, 0, 0]);
});
const files = { 'carrier.glb': await toGlb(carrier) };

const mesh = (name, attributes) => `<Mesh name="${name}" file="carrier.glb" ${attributes}/>`;

async function meshesOf(...attributes) {
  const xml = attributes.map((each, at) => `${mesh(`m${at}`, each)}<Entity mesh="m${at}"/>`);
  return (await loadGood(level(xml.join('')), { files })).meshes;
}

const boundsOfMesh = (each) => boundsOf(wholeGeometry(each).positions);

test('a node comes with its children, about its own origin', async () => {
  const [turret] = await meshesOf('node="Top turret"');
  expectNear(volumeOf(wholeGeometry(turret)), 1 + 1 / 8, 1e-4);
  // Along the nose it runs from −1 to the barrel's end at 2.5.
  expectNear(boundsOfMesh(turret).center, [0.75, 0, 0], 1e-5);
});

test.each([
  ['center', [0, 0, 0]],
  ['file', [30.75, 23, -10]],
])('origin="%s" still holds for a node', async (origin, center) => {
  const [turret] = await meshesOf(`node="Top_turret" origin="${origin}"`);
  expectNear(boundsOfMesh(turret).center, center, 1e-5);
});

test('leaving a node out moves nothing else, and meshes of one file share its images', async () => {
  const [whole, hull] = await meshesOf('', 'without="Top_turret"');
  expectNear(volumeOf(wholeGeometry(hull)), 8, 1e-4);
  const { positions } = wholeGeometry(hull);
  expect(positions).toEqual(wholeGeometry(whole).positions.subarray(0, positions.length));
  expect(hull.parts[0].material.colorMap.bytes).toBe(whole.parts[0].material.colorMap.bytes);
});

test('a node takes the scale of the mesh that leaves it out, unless it has its own', async () => {
  const meshes = await meshesOf(
    'node="barrel"',
    'node="barrel" scale="1"',
    'scale="2"',
    'scale="4" without="barrel"',
  );
  expectNear(boundsOfMesh(meshes[0]).halfSize, [2, 1, 0.5], 1e-4);
  expectNear(boundsOfMesh(meshes[1]).halfSize, [0.5, 0.25, 0.125], 1e-4);
});

async function assemble(turretPlace = '', prefab = '') {
  const loaded = await loadGood(
    level(`${mesh('whole', 'scale="2" forward="-x"')}
      ${mesh('hull', 'scale="2" forward="-x" without="Top_turret"')}
      ${mesh('turret', 'node="Top turret" without="barrel" forward="+z"')}
      ${mesh('barrel', 'node="barrel"')}${prefab}
      <Entity name="whole" mesh="whole" rotation="10 20 30" scale="3"/>
      <Entity name="hull" mesh="hull" rotation="10 20 30" scale="3">
        <Entity name="turret" mesh="turret" ${turretPlace}><Entity name="barrel" mesh="barrel"/></Entity>
      </Entity>`),
    { files },
  );
  const world = createWorld(loaded);
  function pointsInWorld(name) {
    const entity = world.find(name);
    const pose = world.get(entity, Transform);
    const { positions } = wholeGeometry(loaded.meshes[world.get(entity, Renderable).mesh]);
    return pointsOf(positions.map((part) => part * pose.scale)).flatMap((point) => [
      ...transformPoint(point, point, pose),
    ]);
  }
  return { world, pointsInWorld };
}

test('nested entities put the model together again, however its meshes are turned', async () => {
  const { pointsInWorld } = await assemble();
  expectNear(['hull', 'turret', 'barrel'].flatMap(pointsInWorld), pointsInWorld('whole'), 1e-3);
});

test('a position in the level, or in a prefab, overrides the file', async () => {
  const distanceOf = ({ world }) => Math.hypot(...positionOf(world, world.find('turret')));
  expect(distanceOf(await assemble('position="0 0 0"'))).toBe(0);
  expectNear(
    distanceOf(await assemble('prefab="p"', '<Prefab name="p" position.x="5"/>')),
    15,
    1e-9,
  );
});

test.each([
  ['node="barel"', /node: the file has no node "barel"; did you mean "barrel"\?/],
  ['node="antenna"', /no node "antenna"; use "hull", "Top_turret", "barrel", "socket" or "lamp"/],
  ['without="barrel Top_turet"', /without: .*"Top_turet"; did you mean "Top_turret"/],
  ['without="hull" node="Top_turret"', /the node "Top turret" has no node "hull"/],
  ['node="lamp"', /2 nodes are named "lamp"/],
  ['node="socket"', /"socket" has no triangles/],
  ['without="hull"', /leaves no triangles/],
])('%s is an error at that attribute', async (attributes, message) => {
  const xml = level(`${mesh('m', `\n${attributes}`)}<Entity mesh="m"/>`);
  await expectErrors(xml, [[3, message]], { files });
});

test('a primitive has no nodes', async () => {
  const xml = level('<Mesh name="m" primitive="box" node="lid"/><Entity mesh="m"/>');
  await expectErrors(xml, [[2, /node has no effect/]]);
});
