import { describe, expect, test } from 'vitest';
import { teleport } from '../../src/components/body';
import { rotate } from '../../src/math/rotation';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, collisions, crate, EARTH, floor, level, minus, plus, tag, times } from './scene';

describe('joints', () => {
  const joint = (a, b) => tag('Joint', { a, b });

  test('joined bodies share a blow as one rigid body', async () => {
    const { a, b } = (
      await fly(
        level(
          {},
          body('a', {}, { position: [0, 2, 0], velocity: [2, 0, 0] }),
          body('b', {}, { position: [0, -2, 0] }),
          joint('a', 'b'),
        ),
        7,
      )
    ).entities;
    expectNear(times(plus(a.position, b.position), 0.5), [7, 0, 0], 1e-9);
    expectNear(a.angularVelocity, [0, 0, -4 / 8.8], 1e-9);
    expectNear(rotate([], [0, 4, 0], b.rotation), minus(a.position, b.position), 1e-9);
  });

  test('a gram holds up a tonne, through a chain, and joined bodies pass through each other', async () => {
    const report = await fly(
      level(
        EARTH,
        floor(),
        crate('foot', [0, 0.6, 0], {}, { mass: 0.001 }),
        crate('link', [0, 1.4, 0], {}, { mass: 0.001 }),
        crate('load', [0, 2.2, 0], {}, { mass: 1000 }),
        joint('foot', 'link'),
        joint('load', 'link'),
      ),
      5,
    );
    expectNear(report.entities.load.position, [0, 2.1, 0], 0.01);
    expect(collisions(report, 'link')).toEqual([]);
  });

  test('a body hangs from a static one until that is destroyed', async () => {
    const { world, run } = await startFlight(
      level(
        EARTH,
        body('hook', { type: 'static' }),
        body('a', {}, { position: [5, 0, 0] }),
        joint('a', 'hook'),
      ),
    );
    expectNear(run(1).entities.a.position, [5, 0, 0], 1e-12);
    world.destroy(world.find('hook'));
    expectNear(run(1 + 1 / 60).entities.a.position, [5, -4.9, 0], 1e-9);
  });

  test('a static body stays, though a kinematic one is joined to it', async () => {
    const ram = body('ram', { type: 'kinematic' }, { position: [5, 0, 0], velocity: [1, 0, 0] });
    const xml = level({}, ram, body('post', { type: 'static' }), joint('ram', 'post'));
    expectNear((await fly(xml, 1)).entities.post.position, [0, 0, 0], 1e-12);
  });

  test('a direct motor drives joined bodies as one, and stops them', async () => {
    const motors = [
      tag('Motor', { key: 'W', velocity: [5, 0, 0] }),
      tag('Motor', { key: 'A', angularVelocity: [0, 0, 90] }),
    ];
    const { run } = await startFlight(
      level(
        {},
        tag('MotorController', { name: 'keys' }, motors),
        body('tug', { mass: 1 }, { controller: 'keys' }),
        body('barge', { mass: 3 }, { position: [4, 0, 0] }),
        joint('tug', 'barge'),
      ),
    );
    expectNear(run(1, ['W']).entities.barge.velocity, [5, 0, 0], 1e-9);
    run(1, ['A']);
    const { barge } = run(1).entities;
    expectNear([...barge.position, ...barge.velocity], [8, 1, 0, 0, 0, 0], 1e-6);
  });

  test('teleporting one body takes the other along', async () => {
    const { world, run } = await startFlight(
      level({}, body('a', {}), body('b', {}, { position: [3, 0, 0] }), joint('a', 'b')),
    );
    teleport(world, world.find('b'), [3, 100, 0]);
    expectNear(run(0.1).entities.a.position, [0, 100, 0], 1e-12);
  });
});
