/** Jolt, set up as its examples are: two layers, shared hulls, and an optimised broad phase. */
import initJolt from 'jolt-physics/wasm';

const Jolt = await initJolt();
const [STILL, MOVING] = [0, 1];

export function startJolt({ bodies, gravity }) {
  const jolt = new Jolt.JoltInterface(createSettings(bodies.length));
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(...gravity));
  const hulls = new Map();
  const handles = bodies.map((body) => addBody(system, body, createShape(body, hulls)));
  system.OptimizeBroadPhase();

  const positions = new Float64Array(3 * bodies.length);
  const rotations = new Float64Array(4 * bodies.length);

  function step() {
    jolt.Step(1 / 60, 1);
    // Reading the heap saves a call into WebAssembly for each number.
    const heap = Jolt.HEAPF32;
    for (let i = 0; i < handles.length; i++) {
      const position = Jolt.getPointer(handles[i].GetPosition()) >>> 2;
      for (let part = 0; part < 3; part++) positions[3 * i + part] = heap[position + part];
      const rotation = Jolt.getPointer(handles[i].GetRotation()) >>> 2;
      for (let part = 0; part < 4; part++) rotations[4 * i + part] = heap[rotation + part];
    }
  }
  return { step, positions: () => positions };
}

function createSettings(bodyCount) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) {
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  return Object.assign(new Jolt.JoltSettings(), {
    mMaxBodies: bodyCount,
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: layers,
    mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(
      layers,
      2,
      pairs,
      2,
    ),
  });
}

function createShape({ shape, scale }, hulls) {
  if (shape.kind === 'sphere') return new Jolt.SphereShape(shape.radius * scale);
  if (shape.kind === 'box') {
    return new Jolt.BoxShape(new Jolt.Vec3(...shape.halfSize.map((half) => half * scale)));
  }
  if (!hulls.has(shape)) hulls.set(shape, createHull(shape.positions));
  return new Jolt.ScaledShape(hulls.get(shape), new Jolt.Vec3(scale, scale, scale));
}

function createHull(points) {
  const settings = new Jolt.ConvexHullShapeSettings();
  for (let i = 0; i < points.length; i += 3) {
    settings.mPoints.push_back(new Jolt.Vec3(...points.subarray(i, i + 3)));
  }
  return settings.Create().Get();
}

function addBody(system, body, shape) {
  const settings = Object.assign(new Jolt.BodyCreationSettings(), {
    mMotionType: body.isStatic ? Jolt.EMotionType_Static : Jolt.EMotionType_Dynamic,
    mObjectLayer: body.isStatic ? STILL : MOVING,
    mFriction: body.friction,
    mRestitution: body.restitution,
    mLinearDamping: 0,
    mAngularDamping: 0,
    mAllowSleeping: false,
    mApplyGyroscopicForce: shape.GetSubType() !== Jolt.EShapeSubType_Sphere,
    mOverrideMassProperties: Jolt.EOverrideMassProperties_CalculateInertia,
  });
  settings.SetShape(shape);
  settings.mMassPropertiesOverride.mMass = body.mass;
  settings.mPosition.Set(...body.position);
  settings.mRotation.Set(...body.rotation);
  settings.mLinearVelocity.Set(...body.velocity);
  settings.mAngularVelocity.Set(...body.angularVelocity);

  const handle = system.GetBodyInterface().CreateBody(settings);
  system.GetBodyInterface().AddBody(handle.GetID(), Jolt.EActivation_Activate);
  Jolt.destroy(settings);
  return handle;
}
