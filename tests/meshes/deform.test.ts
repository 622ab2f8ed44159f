import { expect, test } from 'vitest';
import { boundsOf, wholeGeometry } from '../../src/meshes/geometry';
import { readGltf } from '../../src/meshes/gltf/read-gltf';
import { nodesIn, partsOf } from '../../src/meshes/model';
import { expectNear } from '../support/expect-near';
import { normalAgreement, volumeOf } from './measure';
import { sampleBox, toGlb } from './sample-models';

async function geometryOf(change) {
  const bytes = await toGlb(sampleBox(change));
  const { root } = await readGltf('box.glb', async () => bytes);
  return wholeGeometry({ parts: partsOf(nodesIn(root)) });
}

function expectBounds({ positions }, center, halfSize) {
  expectNear(boundsOf(positions).center, center, 1e-5);
  expectNear(boundsOf(positions).halfSize, halfSize, 1e-5);
}

/** Gives the box two joints. `weigh` gives their weights for a vertex at a height. */
function rig({ document, node, primitive, accessor }, weigh) {
  const joints = [document.createNode(), document.createNode()];
  const skin = document.createSkin();
  for (const joint of joints) {
    document.getRoot().listScenes()[0].addChild(joint);
    skin.addJoint(joint);
  }
  const heights = [...primitive.getAttribute('POSITION').getArray()].filter((_, i) => i % 3 === 1);
  const each = (Type, row) => accessor('VEC4', Type.from(heights.flatMap(row)));
  primitive.setAttribute(
    'JOINTS_0',
    each(Uint8Array, () => [0, 1, 0, 0]),
  );
  primitive.setAttribute(
    'WEIGHTS_0',
    each(Float32Array, (y) => [...weigh(y), 0, 0]),
  );
  node.setSkin(skin);
  return { joints, skin };
}

/** Adds a morph target that doubles the box. */
function swell({ document, node, primitive, accessor }, weight) {
  const offsets = accessor('VEC3', primitive.getAttribute('POSITION').getArray().slice());
  primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', offsets));
  node.getMesh().setWeights([weight]);
}

test('joints and inverse bind matrices place a skinned mesh, and its own node does not', async () => {
  const geometry = await geometryOf((box) => {
    const { joints, skin } = rig(box, () => [1, 0]);
    joints[0].setScale([3, 3, 3]).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    const lowered = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1];
    skin.setInverseBindMatrices(box.accessor('MAT4', Float32Array.from([...lowered, ...lowered])));
  });
  expectBounds(geometry, [0, -3, 0], [6, 3, 1.5]);
  expect(normalAgreement(geometry)).toBeCloseTo(1);
});

test('a vertex follows each joint by its weight', async () => {
  const geometry = await geometryOf((box) => {
    rig(box, (y) => (y > 0 ? [0.75, 0.25] : [1, 0])).joints[1].setTranslation([0, 8, 0]);
  });
  expectBounds(geometry, [0, 1, 0], [0.5, 2, 2]);
});

test('a joint that mirrors leaves the mesh right side out', async () => {
  const geometry = await geometryOf((box) => rig(box, () => [1, 0]).joints[0].setScale([-1, 1, 1]));
  expect(volumeOf(geometry)).toBeCloseTo(8);
  expect(normalAgreement(geometry)).toBeCloseTo(1);
});

test("morph targets have their mesh's weights, or else their node's", async () => {
  expectBounds(await geometryOf((box) => swell(box, 0.5)), [10, 20, 30], [0.75, 1.5, 3]);
  const overridden = await geometryOf((box) => {
    swell(box, 0.5);
    box.node.setWeights([1]);
  });
  expectBounds(overridden, [10, 20, 30], [1, 2, 4]);
});

test('a joint that is missing is an error', async () => {
  const loading = geometryOf((box) => {
    const { joints, skin } = rig(box, () => [0, 1]);
    skin.removeJoint(joints[1]);
  });
  await expect(loading).rejects.toThrow(/a joint is missing/);
});
