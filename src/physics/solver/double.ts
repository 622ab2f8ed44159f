import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Mover, State } from '../contacts/mover';
import type { Form } from './ground';
import { fromRotation, fromVector, ORIGIN, toRotation, toVector, UNTURNED } from './rapier-shapes';
import { addColliders, createBody, setMass } from './rapier-body';
import type { RapierWorld } from './rapier-world';

const vector = { ...ORIGIN };
const rotation = { ...UNTURNED };
const local = vec3.create();

/** A mover's stand-in inside a Rapier world. It is set and read in world axes and units. */
export class Double {
  readonly colliders: RAPIER.Collider[];
  readonly revision: number;

  private readonly body: RAPIER.RigidBody;
  /** What one newton on the mover is on the double, but for the time scale. */
  private forceScale = NaN;
  private isFiltered = false;
  private isReporting = false;
  private isFixed = false;

  constructor(
    private readonly rapier: RapierWorld,
    readonly mover: Mover,
    readonly form: Form,
  ) {
    this.revision = mover.revision;
    this.body = createBody(rapier, mover);
    this.colliders = addColliders(rapier, this.body, mover, form);
    this.forgetTouchingShapes();
  }

  /** A dynamic mover's double needs this before its first step. */
  weigh(): void {
    const { massUnit } = this.rapier.frame;
    this.forceScale = setMass(this.body, this.mover, massUnit) / (this.mover.mass * massUnit);
  }

  /** Whether Rapier asks before it solves a pair, and whether it says when contacts begin and end. */
  setMode(isFiltered: boolean, isReporting: boolean): void {
    if (isFiltered === this.isFiltered && isReporting === this.isReporting) return;
    this.isFiltered = isFiltered;
    this.isReporting = isReporting;
    for (const collider of this.colliders) {
      collider.setActiveHooks(isFiltered ? RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS : 0);
      collider.setActiveEvents(isReporting ? RAPIER.ActiveEvents.COLLISION_EVENTS : 0);
    }
  }

  /** For a support. Rapier solves contacts with a fixed body sooner than with one that may move. */
  setFixed(isFixed: boolean): void {
    if (isFixed === this.isFixed) return;
    this.isFixed = isFixed;
    const { Fixed, KinematicVelocityBased } = RAPIER.RigidBodyType;
    this.body.setBodyType(isFixed ? Fixed : KinematicVelocityBased, true);
  }

  setCenter(center: ReadonlyVec3): void {
    const offset = vec3.subtract(local, center, this.rapier.frame.origin);
    this.body.setTranslation(toVector(offset, vector), true);
  }

  setState(state: State): void {
    this.setCenter(state.center);
    this.body.setRotation(toRotation(state.rotation, rotation), true);
    this.setMotion(state);
  }

  setMotion(state: State): void {
    const { velocity, timeScale } = this.rapier.frame;
    vec3.subtract(local, state.velocity, velocity);
    this.body.setLinvel(toVector(vec3.scale(local, local, 1 / timeScale), vector), true);
    this.body.setAngvel(toVector(vec3.scale(local, state.spin, 1 / timeScale), vector), true);
  }

  /** Leaves `position` as it was. */
  getState(out: State): State {
    const { origin, velocity, timeScale } = this.rapier.frame;
    vec3.add(out.center, origin, fromVector(local, this.body.translation(vector)));
    fromRotation(out.rotation, this.body.rotation(rotation));
    vec3.scaleAndAdd(
      out.velocity,
      velocity,
      fromVector(local, this.body.linvel(vector)),
      timeScale,
    );
    vec3.scale(out.spin, fromVector(local, this.body.angvel(vector)), timeScale);
    return out;
  }

  /** It acts until it is set again. */
  setPush({ force, torque }: { force: ReadonlyVec3; torque: ReadonlyVec3 }): void {
    const { timeScale } = this.rapier.frame;
    const scale = this.forceScale / (timeScale * timeScale);
    this.body.resetForces(true);
    this.body.resetTorques(true);
    this.body.addForce(toVector(vec3.scale(local, force, scale), vector), true);
    this.body.addTorque(toVector(vec3.scale(local, torque, scale), vector), true);
  }

  remove(): void {
    for (const { handle } of this.colliders) this.rapier.parts.delete(handle);
    this.rapier.world.removeRigidBody(this.body);
  }

  /** Rapier will report the new colliders' contacts, though an earlier double may have had them. */
  private forgetTouchingShapes(): void {
    for (const part of this.mover.parts) {
      for (const pair of part.pairs) {
        const cluster = this.mover.cluster ?? pair.other(part).mover.cluster;
        if (cluster?.rapier === this.rapier) pair.touchingShapes = 0;
      }
    }
  }
}
