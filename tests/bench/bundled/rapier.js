/** The Rapier build that we ship, used on its own: one world that holds every body. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';

const { COLLISION_EVENTS, CONTACT_FORCE_EVENTS } = RAPIER.ActiveEvents;

const toVector = ([x, y, z]) => ({ x, y, z });

/** Events cost time, so they are on only when `newContacts` is going to be asked for. */
export function startRapier({ bodies, gravity }, { reportsContacts, sleeps = false }) {
  const world = new RAPIER.World(toVector(gravity));
  const events = reportsContacts ? new RAPIER.EventQueue(true) : undefined;
  const handles = bodies.map((body, index) => {
    const handle = world.createRigidBody(describeBody(body).setCanSleep(sleeps).setUserData(index));
    // Bodies near a well only lie about, so its pull is given once, which costs Rapier the least.
    handle.addForce(toVector(body.pullOfWells.map((part) => part * body.mass)), true);
    const collider = describeShape(body)
      .setMass(body.mass)
      .setFriction(body.friction)
      .setRestitution(body.restitution);
    if (events) collider.setActiveEvents(COLLISION_EVENTS | CONTACT_FORCE_EVENTS);
    world.createCollider(collider, handle);
    return handle;
  });

  const positions = new Float64Array(3 * bodies.length);
  const rotations = new Float64Array(4 * bodies.length);
  const position = { x: 0, y: 0, z: 0 };
  const rotation = { x: 0, y: 0, z: 0, w: 1 };

  function step() {
    world.step(events);
    for (let i = 0; i < handles.length; i++) {
      handles[i].translation(position);
      handles[i].rotation(rotation);
      positions[3 * i] = position.x;
      positions[3 * i + 1] = position.y;
      positions[3 * i + 2] = position.z;
      rotations[4 * i] = rotation.x;
      rotations[4 * i + 1] = rotation.y;
      rotations[4 * i + 2] = rotation.z;
      rotations[4 * i + 3] = rotation.w;
    }
  }

  /** For Rapier a contact begins a few centimetres early, so only a force shows a real hit. */
  function newContacts() {
    const contacts = [];
    const pairOf = (...colliders) =>
      colliders.map((each) => world.getCollider(each).parent().userData);
    events.drainCollisionEvents((a, b, hasBegun) => {
      if (hasBegun) contacts.push({ pair: pairOf(a, b), isHit: false });
    });
    events.drainContactForceEvents((event) => {
      contacts.push({
        pair: pairOf(event.collider1(), event.collider2()),
        isHit: event.totalForceMagnitude() > 0,
      });
    });
    return contacts;
  }

  const census = () => ({ asleep: handles.filter((handle) => handle.isSleeping()).length });
  return { step, newContacts, census, positions: () => positions };
}

function describeBody({ isStatic, position, rotation: [x, y, z, w], velocity, angularVelocity }) {
  return (isStatic ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic())
    .setTranslation(...position)
    .setRotation({ x, y, z, w })
    .setLinvel(...velocity)
    .setAngvel(toVector(angularVelocity));
}

function describeShape({ shape, scale }) {
  const scaled = (lengths) => lengths.map((length) => length * scale);
  if (shape.kind === 'sphere') return RAPIER.ColliderDesc.ball(shape.radius * scale);
  if (shape.kind === 'box') return RAPIER.ColliderDesc.cuboid(...scaled(shape.halfSize));
  // Given the triangles, it need not work out the same hull again for each body.
  return RAPIER.ColliderDesc.convexMesh(scaled(shape.positions), shape.indices);
}
