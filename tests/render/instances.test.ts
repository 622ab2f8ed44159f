import fc from 'fast-check';
import { expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { Renderable } from '../../src/components/renderable';
import { Transform } from '../../src/components/transform';
import { EMPTY_PREFAB, withComponent } from '../../src/ecs/prefab';
import { Random } from '../../src/math/random';
import { quat, vec3 } from '../../src/math/vector';
import { Lens } from '../../src/render/camera/lens';
import { Rows } from '../../src/render/gpu/rows';
import { cull, Frustum, POINT_ROW, VISIBLE_ROW } from '../../src/render/instances/culling';
import { InstanceBatches } from '../../src/render/instances/instance-batches';
import { summaryOf } from '../../src/render/instances/mesh-summary';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

/** A ball of radius 1 at 1000 m has a radius of one pixel. */
const VIEW = { position: [0, 0, 0], rotation: [0, 0, 0, 1], fov: 1, aspect: 2, pixelAngle: 0.001 };

async function startBalls(...attributes) {
  const balls = attributes.map((text) => `<PhysicsEntity physicsModel="ball" ${text}/>`);
  const flight = await startFlight(`<level><PhysicsModel name="ball"/>${balls.join('')}</level>`);
  const batches = new InstanceBatches(flight.level.meshes.map(summaryOf));
  const lods =
    batches.meshes[flight.world.columns(Renderable).mesh[flight.world.query(Renderable)[0]]];
  return { ...flight, batches, lods };
}

test('the LOD falls with distance, down to points and then nothing', async () => {
  const distances = [12, 40, 100, 400, 2000, 100_000];
  const { world, batches, lods } = await startBalls(...distances.map((x) => `position="${x} 0 0"`));
  batches.fill(world, VIEW, 1);
  expect([...lods, batches.points].map(({ still }) => [still.count, still.data[0]])).toEqual(
    distances.slice(0, -1).map((x) => [1, x]),
  );
});

test('leaves out what is behind, beside, invisible or hidden', async () => {
  const { world, batches } = await startBalls(
    'position="-100 0 0"',
    'position="100 0 200"',
    'position="100 100 0"',
    'position="100 0 0" visible="false"',
    'position="110 0 0" name="hidden"',
    'position="120 0 0"',
  );
  batches.fill(world, VIEW, 1, [world.find('hidden')]);
  expect(batches.count).toBe(1);
});

test('a frustum never culls what a camera that it covers can see', () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = new Random(seed);
    const lens = Object.assign(new Lens(), {
      fov: random.between(0.1, 2.6),
      width: random.between(300, 2500),
      height: 700,
    });
    random.rotation(lens.rotation);
    const viewpoint = { ...lens, aspect: lens.aspect, pixelAngle: 1e-12 };
    const frustum = new Frustum(viewpoint);

    const turn = quat.setAxisAngle([], random.direction([]), random.between(0, 0.04));
    quat.multiply(lens.rotation, turn, lens.rotation);
    vec3.scale(lens.position, random.direction([]), random.between(0, 9));
    fc.pre(frustum.covers(viewpoint));

    const corner = lens.rayThrough(random.pick([0, lens.width]), random.pick([0, lens.height]));
    const position = vec3.scaleAndAdd([], lens.position, corner, 10 ** random.between(-1, 6));
    const speck = { rows: [0.001, 0, 0], poses: { position, previousPosition: position } };
    const out = { points: new Rows(POINT_ROW), visible: new Rows(VISIBLE_ROW) };
    cull([0], speck, frustum, 1, out);
    return out.visible.count === 1;
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('interpolates poses to the millimetre at 1e9 m, turning the short way round', async () => {
  const { world, run, batches, lods } = await startBalls(
    'name="ball" position="1000000010 0 0" velocity="0.6 0 0"',
  );
  run(1 / 60);
  const ball = world.find('ball');
  // The same rotation as before, with the opposite sign.
  world.get(ball, Transform).rotation[3] = -1;
  batches.fill(world, { ...VIEW, position: [1e9, 0, 0] }, 0.5);
  const { data } = lods[0].moving;
  expect(data[0]).toBeCloseTo(10.005, 4);
  expectNear([...data.subarray(7, 11)], [0, 0, 0, 1], 1e-6);
});

test('the rows of what stands still need no upload while others and the camera move', async () => {
  const { world, run, batches, lods } = await startBalls(
    'name="still" position="100 0 0"',
    'position="100 9 0" velocity="1 0 0"',
    'position="100 -9 0" angularVelocity="0 9 0"',
  );
  const { still, moving } = lods[2];
  function revisionsAfterFrame(cameraX) {
    run(1 / 60);
    batches.fill(world, { ...VIEW, position: [cameraX, 0, 0] }, 1);
    return [still.settle(), moving.settle()];
  }

  expect([0, 1, 2].map(revisionsAfterFrame)).toEqual([
    [1, 1],
    [1, 2],
    [1, 3],
  ]);
  expect([still.count, moving.count]).toEqual([1, 2]);

  world.get(world.find('still'), Renderable).tint = [1, 0, 0];
  expect(revisionsAfterFrame(2)[0]).toBe(2);
  revisionsAfterFrame(30);
  expect(still.data[0]).toBe(positionOf(world, world.find('still'))[0] - 30);
});

test('a far point follows each change to its entity', async () => {
  const { world, run, batches } = await startBalls(
    'name="far" position="4000 0 0" velocity="1 0 0" tint="#ff8000"',
  );
  const far = world.find('far');
  const { moving } = batches.points;
  function radiusAndTint(hidden = []) {
    run(1 / 60);
    batches.fill(world, VIEW, 1, hidden);
    return moving.count === 0 ? [] : [moving.data[3], moving.data[5]];
  }

  expect(radiusAndTint()).toEqual([expect.closeTo(1), 0xff8000]);
  expect(radiusAndTint([far])).toEqual([]);
  expect(radiusAndTint()).toEqual([expect.closeTo(1), 0xff8000]);

  world.add(far, Transform, { position: [4000, 0, 0], scale: 2 });
  expect(radiusAndTint()).toEqual([expect.closeTo(2), 0xff8000]);

  const look = world.get(far, Renderable);
  radiusAndTint();
  look.tint[2] = 1;
  expect(radiusAndTint()).toEqual([expect.closeTo(2), 0xff80ff]);

  world.columns(Renderable).visible[far] = 0;
  expect(radiusAndTint()).toEqual([]);
});

test('the next frame shows a removal, a spawn and a reused id', async () => {
  const { world, run, batches } = await startBalls(
    'name="far" position="4000 0 0" scale="3" tint="#ff0000"',
  );
  const far = world.find('far');
  const { mesh } = world.get(far, Renderable);
  const { still } = batches.points;
  function pointsDrawn() {
    batches.fill(world, VIEW, 0.5);
    expect(batches.count).toBe(still.count);
    return Array.from({ length: still.count }, (_, row) => {
      const [x, , , radius, , tint] = still.data.subarray(row * still.stride);
      return { x, radius: Math.round(radius), tint };
    });
  }
  function spawn(x, scale, tint) {
    const placed = withComponent(EMPTY_PREFAB, Transform, { position: [x, 0, 0], scale });
    return world.spawn(withComponent(placed, Renderable, { mesh, tint }));
  }

  expect(pointsDrawn()).toEqual([{ x: 4000, radius: 3, tint: 0xff0000 }]);
  world.remove(far, Renderable);
  run(1 / 60);
  expect(pointsDrawn()).toEqual([]);
  world.add(far, Renderable, { mesh, tint: [0, 1, 0] });
  expect(pointsDrawn()).toEqual([{ x: 4000, radius: 3, tint: 0x00ff00 }]);

  // No frame is drawn between the death and the reuse.
  world.destroy(far);
  run(1 / 60);
  const heir = spawn(3000, 2, [0, 0, 1]);
  run(1 / 60);
  expect(world.resolve(heir)).toBe(far);
  expect(pointsDrawn()).toEqual([{ x: 3000, radius: 2, tint: 0x0000ff }]);

  // Enough to make the columns grow.
  const capacity = world.readColumns(Renderable).visible.length;
  for (let index = 0; index < capacity; index++) spawn(2000, 1, [1, 1, 1]);
  run(1 / 60);
  expect(pointsDrawn()).toEqual([
    { x: 3000, radius: 2, tint: 0x0000ff },
    ...Array(capacity).fill({ x: 2000, radius: 1, tint: 0xffffff }),
  ]);
});

test('draws each of thousands of entities once', async () => {
  const { world, run, level } = await startFlight(`<level><PhysicsModel name="ball"/>
    <Scatter count="3000" position="900 0 0" radius="300" speed="0 1" seed="3">
      <PhysicsEntity physicsModel="ball"/>
    </Scatter></level>`);
  const batches = new InstanceBatches(level.meshes.map(summaryOf));
  run(1 / 60);
  batches.fill(world, VIEW, 1);

  const places = [batches.points, ...batches.meshes.flat()].flatMap(({ moving }) =>
    Array.from({ length: moving.count }, (_, row) => moving.data[row * moving.stride]),
  );
  const wanted = Array.from(world.query(Renderable), (ball) => positionOf(world, ball)[0]);
  expectNear(
    places.toSorted((a, b) => a - b),
    wanted.toSorted((a, b) => a - b),
    0.01,
  );
  expect(batches.points.moving.count).toBeGreaterThan(1024);
  expect(batches.points.moving.count).toBeLessThan(3000);
});
