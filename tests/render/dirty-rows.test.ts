/** Physics checks every dirty row, so a view that marked them would make each tick dearer. */
import { expect, test } from 'vitest';
import { Collider } from '../../src/components/collider';
import { Renderable } from '../../src/components/renderable';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { Camera } from '../../src/render/camera/camera';
import { startFlight } from '../support/flight';
import { drawHud } from '../support/hud';

const track = (world) => world.trackDirtyRows(Transform, RigidBody, Collider, Renderable);

test('the overview camera marks none of the 2,000 rows that it frames', async () => {
  const { world, level } = await startFlight(`<level><PhysicsModel name="ball"/>
    <Scatter count="2000" radius="900" seed="3"><PhysicsEntity physicsModel="ball"/></Scatter>
  </level>`);
  const dirty = track(world);
  const camera = Object.assign(new Camera(), { width: 1280, height: 720 });
  camera.start(world, level.meshes);
  camera.afterTick([]);
  camera.update(0.5);

  expect(camera.focusDistance).toBeGreaterThan(900);
  expect(dirty).toMatchObject({ isAll: false, rows: [] });
});

test.each(['space', 'dogfight', 'docking', 'ring-run'])(
  'the camera and the HUD of %s mark no row',
  async (name) => {
    const flight = await startFlight(`levels/${name}.xml`);
    flight.run(1);
    const dirty = track(flight.world);
    expect(drawHud(flight, 0.5).texts.length).toBeGreaterThan(0);
    expect(dirty).toMatchObject({ isAll: false, rows: [] });
  },
);

test('a tracker that is stopped, even twice, notes no more, and the others go on', async () => {
  const { world } = await startFlight('<level><Entity name="buoy"/></level>');
  const [stopped, running] = [track(world), track(world)];
  stopped.stop();
  stopped.stop();
  world.get(world.find('buoy'), Transform).scale = 2;
  world.columns(Renderable);

  expect(stopped).toMatchObject({ isAll: false, rows: [] });
  expect(running).toMatchObject({ isAll: true, rows: [world.find('buoy')] });
});
