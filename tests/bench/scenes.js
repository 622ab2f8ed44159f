/** The scenes, as levels. The peers copy their bodies from the world that a level makes. */

/** Of a sphere whose radius is anything from 1 to 4 m. */
const MEAN_VOLUME = (Math.PI * (4 ** 4 - 1)) / 9;

/** Seven in ten bodies are spheres, and the rest 12-point hulls. */
function rocks(attributes = '') {
  return [...Array(7).fill('ball'), ...Array(3).fill('rock')]
    .map((name) => `<PhysicsEntity mesh="${name}" physicsModel="${name}" ${attributes}/>`)
    .join('');
}

const DECLARATIONS = `
  <Mesh name="ball" primitive="sphere"/>
  <Mesh name="rock" file="twelve-points.glb"/>
  <PhysicsModel name="ball" density="2000"><Sphere radius="1"/></PhysicsModel>
  <PhysicsModel name="rock" density="2000"><Hull mesh="rock"/></PhysicsModel>`;

/** `fill` is the part of the volume that the bodies' bounding spheres take up. */
export function beltRadius(count, fill = 0.001) {
  return Math.cbrt((3 * count * MEAN_VOLUME) / (4 * Math.PI * fill));
}

/** Drifting, tumbling bodies, none asleep. */
export function belt(count, fill, company = '', bodies = rocks()) {
  return `<level>${DECLARATIONS}${company}
    <Scatter count="${count}" radius="${beltRadius(count, fill).toFixed(1)}"
             scale="1 4" speed="0 5" spin="0 30" clearance="10">${bodies}</Scatter>
  </level>`;
}

/** The belt, with a controller on every body. */
export function controlledBelt(count, tag, attributes = '') {
  return belt(count, undefined, `<${tag} name="each" ${attributes}/>`, rocks('controller="each"'));
}

/** The belt, with 100 wells strewn through it. */
export function beltAmongWells(count, attributes) {
  const wells = `
    <Scatter count="100" radius="${beltRadius(count).toFixed(1)}">
      <Entity><Gravity ${attributes}/></Entity>
    </Scatter>`;
  return belt(count, undefined, wells);
}

/** The belt above a planet, with 64 autopilots lapping inside it at 300 m/s and firing. */
export function busyBelt(count) {
  const radius = beltRadius(count);
  const ships = Array.from({ length: 64 }, (_, index) => lappingShip(index, radius));
  const company = `
    <PhysicsModel name="planet" type="static"><Sphere radius="100000"/></PhysicsModel>
    <PhysicsEntity physicsModel="planet" position="0 ${Math.round(-100_200 - radius)} 0"/>
    <PhysicsModel name="ship" mass="1000"><Capsule radius="1" height="4"/></PhysicsModel>
    ${ships.join('')}`;
  return belt(count, undefined, company);
}

/** Eight rings of eight ships. Corners and rocks slow them, so their top speed is above 300 m/s. */
function lappingShip(index, beltRadius) {
  const height = (Math.floor(index / 8) - 3.5) * 0.1 * beltRadius;
  const corner = (step) => {
    const angle = ((index + step) * Math.PI) / 4;
    const across = 0.8 * beltRadius;
    const place = [across * Math.cos(angle), height, across * Math.sin(angle)];
    return place.map(Math.round).join(' ');
  };
  const targets = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (step) => `<Target position="${corner(step)}" radius="150"/>`,
  );
  return `
    <TargetController name="lap${index}" maxSpeed="355" maxForce="1500000" maxSideForce="1500000"
                      maxTorque="60000">${targets.join('')}</TargetController>
    <PhysicsEntity physicsModel="ship" controller="lap${index}" position="${corner(0)}">
      <Gun rate="9" speed="600" range="1200" automatic="true"/>
    </PhysicsEntity>`;
}

/** Bodies that fall into a bin and pile up about ten deep. */
export function pile(count) {
  const width = Math.round(2.2 * Math.cbrt(count));
  const height = 3 * width;
  const wall = (x, z) => `<PhysicsEntity physicsModel="wall" position="${x} ${height / 2} ${z}"/>`;
  return `<level gravity="0 -9.81 0">${DECLARATIONS}
    <PhysicsModel name="wall" type="static"><Box size="${width} ${height} ${width}"/></PhysicsModel>
    <PhysicsEntity physicsModel="wall" position="0 ${-height / 2} 0"/>
    ${wall(width, 0)}${wall(-width, 0)}${wall(0, width)}${wall(0, -width)}
    <Scatter count="${count}" shape="box" size="${width - 3} ${2 * height} ${width - 3}"
             position="0 ${height + 2} 0" scale="0.8 1.2" clearance="0">${rocks()}</Scatter>
  </level>`;
}

/** The freighter's 100 t drop a metre, belly level, onto two rows of twelve crates of 1 kg. */
export function freighterOnCrates() {
  const crates = Array.from({ length: 24 }, (_, index) => {
    const [x, z] = [3 * (index % 12) - 14, index < 12 ? -1 : 1];
    return `<PhysicsEntity physicsModel="crate" position="${x} 0.5 ${z}"/>`;
  });
  return `<level gravity="0 -9.81 0">
    <Mesh name="freighter" file="freighter.glb"/>
    <PhysicsModel name="freighter" mass="100000"><Hull mesh="freighter"/></PhysicsModel>
    <PhysicsModel name="crate"><Box/></PhysicsModel>
    <PhysicsModel name="floor" type="static"><Box size="200 10 200"/></PhysicsModel>
    <PhysicsEntity physicsModel="floor" position="0 -5 0"/>${crates.join('')}
    <PhysicsEntity physicsModel="freighter" position="0 9.08 0" rotation="0 0 -3.06"/>
  </level>`;
}

/** Crates, rocks and balls in turn, set down 5 m apart from 10 cm over a planet of 500 m and 1 g. */
export function onPlanet(count) {
  const radius = 500;
  const side = Math.ceil(Math.sqrt(count));
  const heights = { crate: 0.5, rock: 0.85, ball: 1 };
  const bodies = Array.from({ length: count }, (_, index) => {
    const [model, height] = Object.entries(heights)[index % 3];
    const [x, z] = [index % side, Math.floor(index / side)].map((place) => 5 * (place - side / 2));
    const y = Math.sqrt((radius + height + 0.1) ** 2 - x * x - z * z);
    return `<PhysicsEntity physicsModel="${model}" position="${x} ${y.toFixed(3)} ${z}"/>`;
  });
  return `<level>${DECLARATIONS}
    <PhysicsModel name="crate" density="500"><Box/></PhysicsModel>
    <PhysicsModel name="planet" type="static"><Sphere radius="${radius}"/></PhysicsModel>
    <PhysicsEntity physicsModel="planet"><Gravity strength="${9.81 * radius * radius}"/></PhysicsEntity>
    ${bodies.join('')}
  </level>`;
}

/** The fighter, rolling, crosses 40 km of terrain in two seconds, with its wings just clear. */
export function skimming() {
  return `<level>
    <Mesh name="terrain" file="terrain.glb"/>
    <Mesh name="fighter" file="fighter.glb"/>
    <PhysicsModel name="terrain" type="static"><TriangleMesh mesh="terrain"/></PhysicsModel>
    <PhysicsModel name="fighter" mass="1000"><Hull mesh="fighter"/></PhysicsModel>
    <PhysicsEntity physicsModel="terrain"/>
    <PhysicsEntity physicsModel="fighter" position="-20100 2.6 3" velocity="20000 0 0"
                   angularVelocity="5 0 0"/>
  </level>`;
}

/** The part of a viewpoint that does not depend on where it stands. */
export function lensOf(screenHeight) {
  const fov = Math.PI / 3;
  return { fov, aspect: 16 / 9, pixelAngle: fov / screenHeight };
}
