import { expect, test } from 'vitest';
import { outlineOf } from '../../src/render/instances/mesh-outline';
import { simplify } from '../../src/render/instances/simplify';
import { startFlight } from '../support/flight';

async function levelsOf(attributes) {
  const { level } = await startFlight(
    `<level><Mesh name="m" ${attributes}/><Entity mesh="m"/></level>`,
  );
  const mesh = level.meshes.find(({ name }) => name === 'm');
  const { radius } = outlineOf(mesh);
  return Promise.all(mesh.parts.map(({ geometry }) => simplify(geometry, radius)));
}

test('a rock a few pixels wide has a few dozen triangles', async () => {
  const [levels] = await levelsOf('primitive="asteroid"');
  const counts = levels.map((indices) => indices.length / 3);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts.at(-1)).toBeLessThan(64);
  expect(counts.at(-1)).toBeGreaterThanOrEqual(8);
});
