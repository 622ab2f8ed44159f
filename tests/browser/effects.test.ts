import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';

const game = useGame();

const [WIDTH, HEIGHT] = [640, 360];
const COLORS = { red: [255, 0, 0], green: [0, 255, 0], blue: [0, 0, 255], yellow: [255, 255, 0] };

/** Red and green above, blue and yellow below. */
function quadrantsImage() {
  const image = new PNG({ width: 32, height: 32 });
  for (let index = 0; index < 32 * 32; index++) {
    const quadrant = 2 * Number(index >= 32 * 16) + Number(index % 32 >= 16);
    image.data.set([...Object.values(COLORS)[quadrant], 255], 4 * index);
  }
  return PNG.sync.write(image);
}

function nameOf(pixel) {
  const rounded = String(pixel.map((part) => (part > 140 ? 255 : 0)));
  return Object.keys(COLORS).find((name) => String(COLORS[name]) === rounded) ?? 'dark';
}

/** A 90° view along +X on a black sky: what is 18 m ahead is drawn at 10 pixels to the metre. */
async function photograph(contents, { roll = 0, at = 0, offset = 0, drift = 0 } = {}) {
  game.write('levels/quadrants.png', quadrantsImage());
  const xml = `<level>
    <Sky nebula="0" stars="0"/> <Sun direction="-1 0.2 0"/> <Dust count="0"/>
    <Camera owner="eye" mode="cockpit" fov="90"/>
    <PhysicsModel name="speck"><Sphere radius="0.01"/></PhysicsModel>
    <Group position="${offset} ${offset} 0">
      <PhysicsEntity name="eye" physicsModel="speck" rotation.x="${roll}" velocity.z="${drift}"/>
      ${contents.entities}
    </Group>
    ${contents.declarations ?? ''}
  </level>`;
  const page = await game.openXml(xml, `&at=${at}&quality=low`);
  const image = await pixels(page);
  await page.close();
  /** Pixels right of and above the middle. */
  return (right, up) => image.at(WIDTH / 2 + right, HEIGHT / 2 - up);
}

const billboard = (position, attributes, size = 6) =>
  `<Entity position="${position}">
    <Billboard image="quadrants.png" size="${size}" ${attributes}/>
  </Entity>`;

/** The colours round a point, in reading order. */
function quadrantsAt(pixelAt, right, up) {
  const corners = [
    [-15, 15],
    [15, 15],
    [-15, -15],
    [15, -15],
  ];
  return corners.map(([x, y]) => nameOf(pixelAt(right + x, up + y))).join(' ');
}

browserTest(
  'under roll, cylindrical billboards turn with the world and spherical do not',
  async () => {
    const entities = [
      billboard('18 -14 0', 'type="spherical" facing="position"'),
      billboard('18 -6 0', 'type="spherical" facing="screen"'),
      billboard('18 6 0', 'type="cylindrical" facing="position"'),
      billboard('18 14 0', 'type="cylindrical" facing="screen"'),
    ].join('');
    // Rolled right by a quarter turn, the camera has the world's up on its left.
    const pixelAt = await photograph({ entities }, { roll: 90 });
    expect(quadrantsAt(pixelAt, 140, 0)).toBe('red green blue yellow');
    expect(quadrantsAt(pixelAt, 60, 0)).toBe('red green blue yellow');
    expect(quadrantsAt(pixelAt, -60, 0)).toBe('green yellow red blue');
    expect(quadrantsAt(pixelAt, -140, 0)).toBe('green yellow red blue');
  },
);

browserTest('billboards face, animate and overlap as they are told', async () => {
  const sheet = 'columns="2" rows="2" facing="screen"';
  const entities = [
    billboard('18 0 -18', 'facing="screen"'),
    billboard('18 0 18', 'facing="position"'),
    billboard('18 7 -8', `${sheet} frameRate="1"`),
    billboard('18 7 0', `${sheet} frameRate="4"`),
    billboard('18 7 8', `${sheet} frameRate="4" loop="false"`),
    billboard('18 -6 0', `${sheet} frameRate="0"`),
    billboard('36 -12 0', `${sheet} frameRate="1"`, 20),
  ].join('');
  const pixelAt = await photograph({ entities }, { at: 1.6 });

  // 45° off the axis, a flat one is 60 pixels wide, and one that faces the camera √2 times that.
  expect([-214, -206].map((x) => nameOf(pixelAt(x, 10)))).toEqual(['dark', 'red']);
  expect([224, 232].map((x) => nameOf(pixelAt(x, 10)))).toEqual(['green', 'dark']);
  // After 1.6 s: frame 1, frame 6 of a loop of 4, and the last frame.
  expect([-80, 0, 80].map((x) => nameOf(pixelAt(x, 70)))).toEqual(['green', 'blue', 'yellow']);
  // The nearer is in front, though it comes first in the level.
  expect([0, 40].map((x) => nameOf(pixelAt(x, -60)))).toEqual(['red', 'green']);
});

/** Above, a ship thrusts to the right; below, one coasts. Between them a mine is about to go off. */
function skirmish(drift) {
  const ship = (controller, y, trail = '') =>
    `<PhysicsEntity physicsModel="ship" controller="${controller}" position="18 ${y} -15"
                    rotation.y="-90" velocity.z="${drift + 10}">
      <Thrusters color="#0000ff" acceleration="10"/> <Flame position="-1 0 0" radius="0.6"/> ${trail}
    </PhysicsEntity>`;
  return {
    declarations: `
      <PhysicsModel name="ship"><Sphere radius="0.5"/></PhysicsModel>
      <PhysicsModel name="mine" response="explode"><Sphere radius="0.6"/></PhysicsModel>
      <CruiseController name="thrust" speed="100000" maxForce="10"/>
      <CruiseController name="coast" speed="0"/>`,
    entities: `${ship('thrust', 8)}
      ${ship('coast', -6, '<Trail position="0 -2 0" color="#00ff00" width="0.4" seconds="9"/>')}
      <PhysicsEntity physicsModel="mine" position="18 0 18" velocity.z="${drift}"/>
      <PhysicsEntity physicsModel="speck" position="20.6 0 18" velocity="-3 0 ${drift}"/>`,
  };
}

for (const [where, offset, drift] of [
  ['at rest', 0, 0],
  ['at 1e9 m and 30 km/s', 1e9, 30_000],
]) {
  browserTest(`flames, trails and explosions are where they belong ${where}`, async () => {
    const pixelAt = await photograph(skirmish(drift), { at: 1, offset, drift });

    // After 1 s the first ship has gone 10 + 5 m, and the second 10 m. Flames trail by some 3 m.
    expect(pixelAt(-30, 80)[2]).toBeGreaterThan(180);
    expect(pixelAt(-80, -60)[2]).toBeLessThan(60);
    expect(nameOf(pixelAt(-100, -80))).toBe('green');
    expect(nameOf(pixelAt(-170, -80))).toBe('dark');
    expect(pixelAt(180, 0)[0]).toBeGreaterThan(200);
    expect(pixelAt(-180, 0)[0]).toBeLessThan(60);
  });
}
