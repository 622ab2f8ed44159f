import { afterAll, expect, test } from 'vitest';
import { driftwing, makeScratchFolder } from '../support/project-copy';

const scratch = makeScratchFolder();
afterAll(scratch.remove);

/** A ship on line 5 passes its target at once, and is too weak to stop short of a wall. */
function check({
  speed,
  wall,
  model = '',
  inside = '',
  pilot = '',
  target = '',
  level = '',
  rest = '',
}) {
  const xml = `<level ${level}>
    <PhysicsModel name="ship" ${model}/><PhysicsModel name="wall" type="static"><Box size="2 9000 9000"/></PhysicsModel>
    <TargetController name="pilot" maxForce="0.001" maxTorque="5" ${pilot}><Target ${target}/></TargetController>
    <PhysicsEntity name="wall" physicsModel="wall" position.x="${wall + 2}"/>
    <PhysicsEntity name="ship" physicsModel="ship" controller="pilot" velocity.x="${speed}">${inside}</PhysicsEntity>
    ${rest}
  </level>`;
  return driftwing(['check', '--fly', scratch.write('crash.xml', xml)]);
}

test('a hard hit long after the last target is reported at the ship, with its time and speed', () => {
  const { status, stderr } = check({ speed: 50, wall: 1000 });
  expect(stderr).toMatch(/:5:5: error: at 20\.0 s, "ship" crashed into "wall" at 50\.0 m\/s\n/);
  expect(status).toBe(1);
});

test('so is the fall of a ship that was still climbing', () => {
  // Up at 100 m/s against 10 m/s², and back at the start after 20 s.
  const { stderr } = check({ speed: -100, wall: 0.1, level: 'gravity="10 0 0"' });
  expect(stderr).toMatch(/at 20\.0 s, "ship" crashed into "wall" at (99\.\d|100\.\d) m\/s/);
});

test.each([
  ['loses its health', { speed: 50, wall: 400, inside: '<Health points="5"/>' }],
  ['explodes at a touch', { speed: 2, wall: 16, model: 'response="explode"' }],
])('a ship that %s has crashed', (_, setup) => {
  expect(check(setup).stderr).toMatch(
    /:5:5: error: at 8\.0 s, "ship" crashed .*, and was destroyed/,
  );
});

test.each([
  ['a gentle touch', { speed: 3, wall: 20 }],
  ['a hit that the ship is built for', { speed: 20, wall: 20, inside: '<Health safeSpeed="50"/>' }],
  ['ramming a mark', { speed: 50, wall: 100, pilot: 'steering="simple"', target: 'mark="wall"' }],
  [
    'ramming on an order',
    {
      speed: 50,
      wall: 100,
      rest: '<Mission><Elapsed seconds="0.5"/><GiveOrder entity="ship" task="attack" target="wall"/><Elapsed seconds="3"/></Mission>',
    },
  ],
])('%s is no crash', (_, setup) => {
  const { status, stderr } = check(setup);
  expect(stderr).not.toContain('error');
  expect(status).toBe(0);
});
