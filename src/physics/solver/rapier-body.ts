/** Making a mover's double in Rapier. The double's origin is the mover's centre of mass. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { SENSOR } from '../../components/collider';
import type { Shape } from '../../components/shapes/shape';
import { createPose } from '../../math/pose';
import { NO_ROTATION, vec3, ZERO } from '../../math/vector';
import type { Mover } from '../contacts/mover';
import type { Part } from '../contacts/part';
import { ORIGIN, rapierShape, toRotation, toVector } from './rapier-shapes';
import { Solid } from '../geometry/solid';
import type { RapierWorld } from './rapier-world';

/** In mass units. Anything heavier is as good as immovable, and would overflow 32 bits of inertia. */
const HEAVIEST = 1e12;

/** In length units. Without it, a corner that slides exactly onto a seam of a mesh catches there. */
const MESH_SKIN = 5e-4;

const PLANE: Shape = { kind: 'plane', position: ZERO, rotation: NO_ROTATION };

const solid = new Solid();

export function createBody({ world }: RapierWorld, mover: Mover): RAPIER.RigidBody {
  const description = mover.isDynamic
    ? RAPIER.RigidBodyDesc.dynamic()
    : RAPIER.RigidBodyDesc.kinematicVelocityBased();
  return world.createRigidBody(description.setCanSleep(false));
}

export function addShapes(
  rapier: RapierWorld,
  body: RAPIER.RigidBody,
  mover: Mover,
): RAPIER.Collider[] {
  const origin = createPose();
  vec3.scale(origin.position, mover.rotor.center, -mover.scale);
  return mover.parts
    .filter((part) => part.response !== SENSOR)
    .flatMap((part) => {
      const pose = part.poseIn(origin, createPose());
      return part.model.shapes.map((shape) =>
        addCollider(rapier, body, part, solid.place(shape, pose, part.scale)),
      );
    });
}

/** A plane through the double's origin, in place of the mover's own shape. */
export function addGround(
  rapier: RapierWorld,
  body: RAPIER.RigidBody,
  mover: Mover,
): RAPIER.Collider[] {
  return [addCollider(rapier, body, mover.parts[0], solid.place(PLANE, PLANE, 1))];
}

/** Gives the mass in kilograms that Rapier takes the body to have. */
export function setMass(body: RAPIER.RigidBody, mover: Mover, massUnit: number): number {
  const { unitInertia, inertiaAxes } = mover.rotor.layout;
  const mass = Math.min(mover.mass / massUnit, HEAVIEST);
  const inertia = vec3.scale(vec3.create(), unitInertia, mass * mover.scale * mover.scale);
  body.setAdditionalMassProperties(mass, ORIGIN, toVector(inertia), toRotation(inertiaAxes), true);
  return mass * massUnit;
}

function addCollider(
  rapier: RapierWorld,
  body: RAPIER.RigidBody,
  part: Part,
  { shape, scale, position, rotation }: Solid,
): RAPIER.Collider {
  const description = new RAPIER.ColliderDesc(rapierShape(shape, scale))
    .setTranslation(position[0], position[1], position[2])
    .setRotation(toRotation(rotation))
    .setDensity(0)
    .setContactSkin(shape.kind === 'triangles' ? MESH_SKIN * rapier.frame.lengthUnit : 0)
    .setFriction(part.friction)
    .setRestitution(part.restitution);
  const collider = rapier.world.createCollider(description, body);
  rapier.parts.set(collider.handle, part);
  return collider;
}
