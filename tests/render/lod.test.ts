import { expect, test } from 'vitest';
import { generateLods } from '../../src/render/instances/lod';
import { summaryOf } from '../../src/render/instances/mesh-summary';
import { startFlight } from '../support/flight';

async function lodsOf(attributes) {
  const { level } = await startFlight(
    `<level><Mesh name="m" ${attributes}/><Entity mesh="m"/></level>`,
  );
  const mesh = level.meshes.find(({ name }) => name === 'm');
  const { radius } = summaryOf(mesh);
  return Promise.all(mesh.parts.map(({ geometry }) => generateLods(geometry, radius)));
}

test('a rock a few pixels wide has a few dozen triangles', async () => {
  const [lods] = await lodsOf('primitive="asteroid"');
  const counts = lods.map((indices) => indices.length / 3);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts.at(-1)).toBeLessThan(64);
  expect(counts.at(-1)).toBeGreaterThanOrEqual(8);
});
