import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { poseOf } from '../../src/components/body';
import { transformPoint } from '../../src/math/pose';
import { rotate } from '../../src/math/rotation';
import { vec3 } from '../../src/math/vector';
import { rayCast } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

/** As docs/effects.md gives them. */
const SIZES = {
  fighter: [8, 2.2, 7.2],
  enemy: [7, 2.6, 6],
  freighter: [60, 16, 22],
  station: [220, 300, 300],
  gate: [6, 56, 56],
};
const NAMES = Object.keys(SIZES);

/** The model as a solid, at the origin that its file gives it. */
async function loadSolid(name) {
  const { level, world, run } = await startFlight(`<level>
    <Mesh name="model" file="${name}.glb" origin="file"/>
    <PhysicsModel name="solid" type="static"><TriangleMesh mesh="model"/></PhysicsModel>
    <PhysicsEntity mesh="model" physicsModel="solid"/>
  </level>`);
  run(1 / 60);
  return {
    parts: level.meshes.find((mesh) => mesh.name === 'model').parts,
    cast: (origin, direction) => rayCast(world, { origin, direction, maxDistance: 1000 }),
  };
}

test.each(NAMES)('the %s has its stated size, and is centred on its origin', async (name) => {
  const [min, max] = [vec3.create(), vec3.create()];
  for (const { geometry } of (await loadSolid(name)).parts) {
    geometry.positions.forEach((value, index) => {
      min[index % 3] = Math.min(min[index % 3], value);
      max[index % 3] = Math.max(max[index % 3], value);
    });
  }
  const tolerance = 0.005 * vec3.length(SIZES[name]);
  expectNear(max, vec3.scale([], SIZES[name], 0.5), tolerance);
  expectNear(min, vec3.scale([], SIZES[name], -0.5), tolerance);
});

test.each(NAMES)('the %s has glowing parts, and one part that takes the tint', async (name) => {
  const surfaces = (await loadSolid(name)).parts.map((part) => part.material);
  expect(surfaces.filter(({ tinted }) => tinted)).toHaveLength(1);
  expect(surfaces.some(({ glow }) => Math.max(...glow) > 1)).toBe(true);
});

test.each(NAMES)('the %s is a small download', (name) => {
  const kilobytes = gzipSync(readFileSync(`assets/${name}.glb`)).length / 1024;
  expect(kilobytes).toBeLessThan(name === 'fighter' ? 50 : 250);
});

test.each(['station', 'station-collision'])('the bay of %s is open along +X', async (name) => {
  const { cast } = await loadSolid(name);
  // Fittings stand up to a metre proud of the walls.
  for (const [y, z] of [
    [0, 0],
    [12, 21],
    [12, -21],
    [-12, 21],
    [-12, -21],
  ]) {
    expectNear(cast([200, y, z], [-1, 0, 0]).point, [50, y, z], 1);
  }
  expectNear(cast([75, 0, 0], [0, -1, 0]).distance, 13, 1);
  expectNear(cast([75, 0, 0], [0, 0, 1]).distance, 22, 1);
});

test.each(['gate', 'gate-collision'])('%s is clear to a radius of 20 m', async (name) => {
  const { cast } = await loadSolid(name);
  for (let angle = 0; angle < 2 * Math.PI; angle += 0.1) {
    const at = (radius) => [50, radius * Math.cos(angle), radius * Math.sin(angle)];
    expect(cast(at(19.95), [-1, 0, 0])).toBeUndefined();
    expect(cast(at(21), [-1, 0, 0])).toBeDefined();
  }
});

test("the carrier's doors shut its hangars, and it is a small download", async () => {
  const { world, run } = await startFlight('levels/carrier.xml');
  const lookInto = (z) => {
    const pose = poseOf(world, world.find('Warden'));
    const origin = transformPoint(vec3.create(), [100, -2, z], pose);
    const hit = rayCast(world, {
      origin,
      direction: rotate(vec3.create(), [-1, 0, 0], pose.rotation),
    });
    return [world.nameOf(hit.entity), Math.round(100 - hit.distance)];
  };
  run(1 / 60);
  expect([lookInto(-50), lookInto(50)]).toEqual([
    ['left-door', 67],
    ['right-door', 67],
  ]);
  run(3.9);
  expect([lookInto(-50), lookInto(50)]).toEqual([
    ['Warden', 26],
    ['Warden', 26],
  ]);
  expect(gzipSync(readFileSync('assets/carrier.glb')).length / 1024).toBeLessThan(250);
});
