/** Making a mover's double in Rapier. The double's origin is the mover's centre of mass. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { SENSOR } from '../../components/collider';
import { createPose } from '../../math/pose';
import { NO_ROTATION, vec3, ZERO } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import type { Mover } from '../contacts/mover';
import type { Part } from '../contacts/part';
import { Solid } from '../geometry/solid';
import type { Form } from './ground';
import { ORIGIN, rapierShape, toRotation, toVector } from './rapier-shapes';
import type { RapierWorld } from './rapier-world';

/** In mass units. Anything heavier is as good as immovable, and would overflow 32 bits of inertia. */
const HEAVIEST = 1e12;

/** In length units. Without it, a corner catches on a seam between two triangles or boxes. */
const SKIN = 5e-4;

const PLANE: Shape = { kind: 'plane', position: ZERO, rotation: NO_ROTATION };

const origin = createPose();
const spare = createPose();
const solid = new Solid();
const surfaces = new WeakMap<Shape, Shape>();

export function createBody({ world }: RapierWorld, mover: Mover): RAPIER.RigidBody {
  const description = mover.isDynamic
    ? RAPIER.RigidBodyDesc.dynamic()
    : RAPIER.RigidBodyDesc.kinematicVelocityBased();
  return world.createRigidBody(description.setCanSleep(false));
}

/** A plane passes through the double's origin. */
export function addColliders(
  rapier: RapierWorld,
  body: RAPIER.RigidBody,
  mover: Mover,
  form: Form,
): RAPIER.Collider[] {
  if (form === 'plane')
    return [addCollider(rapier, body, mover.parts[0], solid.place(PLANE, PLANE, 1))];

  vec3.scale(origin.position, mover.rotor.center, -mover.scale);
  const colliders: RAPIER.Collider[] = [];
  for (const part of mover.parts) {
    if (part.response === SENSOR) continue;
    const pose = part.poseIn(origin, spare);
    for (const shape of part.model.shapes) {
      solid.place(form === 'surface' ? surfaceOf(shape) : shape, pose, part.scale);
      colliders.push(addCollider(rapier, body, part, solid));
    }
  }
  return colliders;
}

/** Gives the mass in kilograms that Rapier takes the body to have. */
export function setMass(body: RAPIER.RigidBody, mover: Mover, massUnit: number): number {
  const { unitInertia, inertiaAxes } = mover.rotor.layout;
  const mass = Math.min(mover.mass / massUnit, HEAVIEST);
  const inertia = vec3.scale(vec3.create(), unitInertia, mass * mover.scale * mover.scale);
  body.setAdditionalMassProperties(mass, ORIGIN, toVector(inertia), toRotation(inertiaAxes), true);
  return mass * massUnit;
}

function surfaceOf(shape: Shape): Shape {
  if (shape.kind !== 'hull') return shape;
  return surfaces.get(shape) ?? surfaces.set(shape, { ...shape, kind: 'triangles' }).get(shape)!;
}

function addCollider(
  rapier: RapierWorld,
  body: RAPIER.RigidBody,
  part: Part,
  { shape, scale, position, rotation }: Solid,
): RAPIER.Collider {
  const hasSeams = !part.mover.isDynamic && shape.kind !== 'plane' && shape.kind !== 'sphere';
  const description = new RAPIER.ColliderDesc(rapierShape(shape, scale))
    .setTranslation(position[0], position[1], position[2])
    .setRotation(toRotation(rotation))
    .setDensity(0)
    .setContactSkin(hasSeams ? SKIN * rapier.frame.lengthUnit : 0)
    .setFriction(part.friction)
    .setRestitution(part.restitution);
  const collider = rapier.world.createCollider(description, body);
  rapier.parts.set(collider.handle, part);
  return collider;
}
