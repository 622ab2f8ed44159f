/** PhysX, set up as its "hello world" is, with the default broad phase and solver. */
import { readFile } from 'node:fs/promises';
import initPhysX from 'physx-js-webidl';

const PhysX = await loadAsIfInABrowser();
const Px = PhysX.PxTopLevelFunctions.prototype;

/** The package is built for browsers alone, and checks that it is in one as it starts. */
async function loadAsIfInABrowser() {
  const file = new URL('physx-js-webidl.wasm', import.meta.resolve('physx-js-webidl'));
  const wasmBinary = await readFile(file);
  const { process } = globalThis;
  Object.assign(globalThis, { window: globalThis, process: undefined });
  const loading = initPhysX({ wasmBinary });
  Object.assign(globalThis, { window: undefined, process });
  return loading;
}

export function startPhysX({ bodies, gravity }) {
  const errors = new PhysX.PxDefaultErrorCallback();
  const foundation = Px.CreateFoundation(
    Px.PHYSICS_VERSION,
    new PhysX.PxDefaultAllocator(),
    errors,
  );
  const tolerances = new PhysX.PxTolerancesScale();
  const physics = Px.CreatePhysics(Px.PHYSICS_VERSION, foundation, tolerances);
  const scene = physics.createScene(
    Object.assign(new PhysX.PxSceneDesc(tolerances), {
      gravity: new PhysX.PxVec3(...gravity),
      cpuDispatcher: Px.DefaultCpuDispatcherCreate(0),
      filterShader: Px.DefaultFilterShader(),
    }),
  );
  const material = physics.createMaterial(
    bodies[0].friction,
    bodies[0].friction,
    bodies[0].restitution,
  );
  const kit = { physics, material, tolerances, hulls: new Map() };
  const actors = bodies.map((body) => createActor(body, kit));
  for (const actor of actors) scene.addActor(actor);

  const positions = new Float64Array(3 * bodies.length);
  const rotations = new Float64Array(4 * bodies.length);

  function step() {
    scene.simulate(1 / 60);
    scene.fetchResults(true);
    // Reading the heap saves a call into WebAssembly for each number.
    const heap = new Float32Array(PhysX.HEAPU8.buffer);
    for (let i = 0; i < actors.length; i++) {
      const pose = PhysX.getPointer(actors[i].getGlobalPose()) >>> 2;
      for (let part = 0; part < 4; part++) rotations[4 * i + part] = heap[pose + part];
      for (let part = 0; part < 3; part++) positions[3 * i + part] = heap[pose + 4 + part];
    }
  }
  return { step, positions: () => positions };
}

function createActor(body, kit) {
  const pose = new PhysX.PxTransform(
    new PhysX.PxVec3(...body.position),
    new PhysX.PxQuat(...body.rotation),
  );
  const actor = body.isStatic
    ? kit.physics.createRigidStatic(pose)
    : kit.physics.createRigidDynamic(pose);
  const shape = kit.physics.createShape(createGeometry(body, kit), kit.material, true);
  shape.setSimulationFilterData(new PhysX.PxFilterData(1, 1, 0, 0));
  actor.attachShape(shape);
  if (body.isStatic) return actor;

  PhysX.PxRigidBodyExt.prototype.setMassAndUpdateInertia(actor, body.mass);
  actor.setLinearVelocity(new PhysX.PxVec3(...body.velocity));
  actor.setAngularVelocity(new PhysX.PxVec3(...body.angularVelocity));
  actor.setAngularDamping(0);
  actor.setSleepThreshold(0);
  return actor;
}

function createGeometry({ shape, scale }, { hulls, tolerances }) {
  if (shape.kind === 'sphere') return new PhysX.PxSphereGeometry(shape.radius * scale);
  if (shape.kind === 'box') {
    return new PhysX.PxBoxGeometry(...shape.halfSize.map((half) => half * scale));
  }
  if (!hulls.has(shape)) hulls.set(shape, cookHull(shape.positions, tolerances));
  return new PhysX.PxConvexMeshGeometry(hulls.get(shape), new PhysX.PxMeshScale(scale));
}

function cookHull(positions, tolerances) {
  const points = new PhysX.PxArray_PxVec3();
  for (let i = 0; i < positions.length; i += 3) {
    points.pushBack(new PhysX.PxVec3(...positions.subarray(i, i + 3)));
  }
  const hull = new PhysX.PxConvexMeshDesc();
  hull.flags = new PhysX.PxConvexFlags(PhysX.PxConvexFlagEnum.eCOMPUTE_CONVEX);
  Object.assign(hull.points, { count: points.size(), stride: 12, data: points.begin() });
  return Px.CreateConvexMesh(new PhysX.PxCookingParams(tolerances), hull);
}
