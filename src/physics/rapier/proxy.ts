/** Solver bodies' stand-ins inside Rapier. A proxy's origin is its solver body's centre of mass. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { SENSOR } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { NO_ROTATION, quat, vec3, ZERO } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import type { Fixture, Island, SolverBody } from '../contact-graph';
import { PosedShape } from '../geometry/convex';
import type { BodyState } from '../integration/motion';
import type { LocalSpace } from './local-space';
import { rapierShape, type ProxyForm } from './shapes';

/** In length units. Without it, a corner catches on a seam between two triangles or boxes. */
const SKIN = 5e-4;
/** In metres and m/s: what the rounding of an immovable's place and speed can amount to. */
const SAME_PLACE = 1e-6;

const PLANE: Shape = { kind: 'plane', position: ZERO, rotation: NO_ROTATION };
export const ORIGIN: RAPIER.Vector = { x: 0, y: 0, z: 0 };
export const UNTURNED: RAPIER.Rotation = { x: 0, y: 0, z: 0, w: 1 };

const vector = { ...ORIGIN };
const rotation = { ...UNTURNED };
const local = vec3.create();
const origin = createPose();
const sparePose = createPose();
const posed = new PosedShape();
const surfaces = new WeakMap<Shape, Shape>();

/** What a proxy needs of the solver that it is in. */
interface ProxyHost {
  readonly island: Island;
  readonly world: RAPIER.World;
  readonly space: LocalSpace;
  readonly fixtures: Map<number, Fixture>;
}

/** On its own it stands for an immovable. It is set in world axes and units. */
export class BodyProxy {
  readonly revision: number;

  protected body: RAPIER.RigidBody;
  /** Rapier's handles of the body and its colliders. */
  private readonly handle: number;
  protected readonly colliders: number[] = [];
  private isFixed = false;
  private readonly mark = createPose();

  constructor(
    protected readonly host: ProxyHost,
    readonly solverBody: SolverBody,
    readonly form: ProxyForm = 'solid',
  ) {
    const description = solverBody.isDynamic
      ? RAPIER.RigidBodyDesc.dynamic()
      : RAPIER.RigidBodyDesc.kinematicVelocityBased();
    this.revision = solverBody.revision;
    this.body = host.world.createRigidBody(description.setCanSleep(false));
    this.handle = this.body.handle;
    // A plane passes through the proxy's origin.
    if (form === 'plane') this.addCollider(solverBody.fixture, posed.place(PLANE, PLANE, 1));
    else this.addColliders();
    this.forgetTouchingShapes();
  }

  /** Finds its body in a Rapier world that has been restored. */
  connect(): void {
    this.body = this.host.world.getRigidBody(this.handle);
  }

  /** Rapier solves contacts with a fixed body sooner than a kinematic one. */
  setFixed(isFixed: boolean): void {
    if (isFixed === this.isFixed) return;
    this.isFixed = isFixed;
    const { Fixed, KinematicVelocityBased } = RAPIER.RigidBodyType;
    this.body.setBodyType(isFixed ? Fixed : KinematicVelocityBased, true);
  }

  setCenter(center: ReadonlyVec3): void {
    const offset = vec3.subtract(local, center, this.host.space.origin);
    this.body.setTranslation(toVector(offset, vector), true);
  }

  setState(inWorld: BodyState): void {
    const state = this.host.space.frame.enter(inWorld);
    this.setCenter(state.center);
    this.body.setRotation(toRotation(state.rotation, rotation), true);
    this.setMotion(state);
  }

  /** For an immovable. Rapier would look at all of its contacts afresh if it were set for nothing. */
  place(inWorld: BodyState): void {
    const { body, host } = this;
    const state = host.space.frame.enter(inWorld);
    vec3.subtract(local, state.center, host.space.origin);
    const isThere =
      this.isFixed &&
      isRounded(body.translation(vector), local) &&
      isRounded(body.rotation(rotation), state.rotation) &&
      rotation.w === Math.fround(state.rotation[3]);
    if (!isThere) this.setState(inWorld);
  }

  /** True if a state is at rest in the local space, and where it was when this was last asked. */
  staysPut(inWorld: BodyState): boolean {
    const { frame, velocity } = this.host.space;
    const state = frame.enter(inWorld);
    const speed = vec3.distance(state.velocity, velocity) + vec3.length(state.spin);
    const change = this.moveFromMark(state, 1) + speed;
    this.setMark(state);
    return change < SAME_PLACE;
  }

  setMotion(state: BodyState): void {
    const { velocity, timeScale } = this.host.space;
    vec3.subtract(local, state.velocity, velocity);
    this.body.setLinvel(toVector(vec3.scale(local, local, 1 / timeScale), vector), true);
    this.body.setAngvel(toVector(vec3.scale(local, state.spin, 1 / timeScale), vector), true);
  }

  remove(): void {
    for (const handle of this.colliders) this.host.fixtures.delete(handle);
    this.host.world.removeRigidBody(this.body);
  }

  protected setMark({ center, rotation }: BodyState): void {
    vec3.subtract(this.mark.position, center, this.host.space.origin);
    quat.copy(this.mark.rotation, rotation);
  }

  /** About how far a surface of this radius has moved. The state is as the frame sees it. */
  protected moveFromMark({ center, rotation }: BodyState, radius: number): number {
    const { mark } = this;
    let squaredTurn = 0;
    for (let part = 0; part < 4; part++) {
      const turn = rotation[part] - mark.rotation[part];
      squaredTurn += turn * turn;
    }
    vec3.subtract(local, center, this.host.space.origin);
    return vec3.distance(local, mark.position) + 2 * Math.sqrt(squaredTurn) * radius;
  }

  private addColliders(): void {
    const { solverBody, form } = this;
    vec3.scale(origin.position, solverBody.inertia.center, -solverBody.scale);
    for (const fixture of solverBody.fixtures) {
      if (fixture.response === SENSOR) continue;
      // A moving part stands where it will end the tick, so that its way is clear by then.
      const pose = fixture.poseIn(origin, sparePose, TICK_SECONDS);
      for (const shape of fixture.model.shapes) {
        posed.place(form === 'surface' ? surfaceOf(shape) : shape, pose, fixture.scale);
        this.addCollider(fixture, posed);
      }
    }
  }

  private addCollider(fixture: Fixture, { shape, scale, position, rotation }: PosedShape): void {
    const { host, solverBody } = this;
    const hasSeams = !solverBody.isDynamic && shape.kind !== 'plane' && shape.kind !== 'sphere';
    const description = new RAPIER.ColliderDesc(rapierShape(shape, scale))
      .setTranslation(position[0], position[1], position[2])
      .setRotation(toRotation(rotation))
      .setDensity(0)
      .setActiveEvents(solverBody.isDynamic ? RAPIER.ActiveEvents.COLLISION_EVENTS : 0)
      .setContactSkin(hasSeams ? SKIN * host.space.lengthUnit : 0)
      .setFriction(fixture.friction)
      .setRestitution(fixture.restitution);
    const collider = host.world.createCollider(description, this.body);
    host.fixtures.set(collider.handle, fixture);
    this.colliders.push(collider.handle);
  }

  /** Rapier will report the new colliders' contacts, though an earlier proxy may have had them. */
  private forgetTouchingShapes(): void {
    for (const fixture of this.solverBody.fixtures) {
      for (const pair of fixture.pairs) {
        const island = this.solverBody.island ?? pair.other(fixture).solverBody.island;
        if (island === this.host.island) pair.touchingShapes = 0;
      }
    }
  }
}

function isRounded({ x, y, z }: RAPIER.Vector, exact: ReadonlyVec3 | ReadonlyQuat): boolean {
  return x === Math.fround(exact[0]) && y === Math.fround(exact[1]) && z === Math.fround(exact[2]);
}

function surfaceOf(shape: Shape): Shape {
  if (shape.kind !== 'hull') return shape;
  return surfaces.get(shape) ?? surfaces.set(shape, { ...shape, kind: 'triangles' }).get(shape)!;
}

export function toVector(vector: ReadonlyVec3, out = { ...ORIGIN }): RAPIER.Vector {
  out.x = vector[0];
  out.y = vector[1];
  out.z = vector[2];
  return out;
}

export function toRotation(rotation: ReadonlyQuat, out = { ...UNTURNED }): RAPIER.Rotation {
  out.x = rotation[0];
  out.y = rotation[1];
  out.z = rotation[2];
  out.w = rotation[3];
  return out;
}
