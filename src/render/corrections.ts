/** Hides a rollback: what it has moved is drawn where it was, and glides to where it is. */
import { Attached } from '../components/attached';
import { Renderable } from '../components/renderable';
import { Transform } from '../components/transform';
import type { EntityRef, ReadonlyColumns, World } from '../ecs';
import { createPose, type Pose } from '../math/pose';
import { NO_ROTATION, quat, readQuat, readVec3, vec3, writeQuat, writeVec3 } from '../math/vector';

type Poses = ReadonlyColumns<typeof Transform.fields & typeof Transform.state>;

/** An error falls to a third in this time. */
const FADE_SECONDS = 0.1;
/** In metres. Anything further is a jump, such as a respawn, and is shown as one. */
const MAX_ERROR = 40;
/** In metres, and in radians about halved. */
const UNSEEN = 1e-3;

const corrected = new WeakMap<World, Poses>();

/** The columns of `Transform` as a frame draws them. */
export function drawnPoses(world: World): Poses {
  return corrected.get(world) ?? world.readColumns(Transform);
}

/** The errors in one world's picture. It changes nothing in the world. */
export class Corrections {
  /** From where each entity is to where it is drawn, in world axes. */
  private readonly errors = new Map<EntityRef, Pose>();
  private before?: { entities: Set<EntityRef>; position: Float64Array; rotation: Float64Array };

  constructor(private readonly world: World) {}

  beforeRollback(): void {
    const { world } = this;
    const { position, rotation } = world.readColumns(Transform);
    const drawn = [...world.query(Renderable), ...world.query(Attached)];
    const entities = new Set(drawn.map((entity) => world.refer(entity)));
    this.before = { entities, position: position.slice(), rotation: rotation.slice() };
    this.endFrame();
  }

  afterRollback(): void {
    const { world, errors, before } = this;
    const now = world.readColumns(Transform);
    const [was, is] = [createPose(), createPose()];
    for (const ref of before?.entities ?? []) {
      const entity = world.resolve(ref);
      if (entity === undefined) continue;
      readVec3(was.position, before!.position, entity);
      readQuat(was.rotation, before!.rotation, entity);
      readVec3(is.position, now.position, entity);
      readQuat(is.rotation, now.rotation, entity);
      if (
        vec3.exactEquals(was.position, is.position) &&
        quat.exactEquals(was.rotation, is.rotation)
      )
        continue;

      const error = errors.get(ref) ?? createPose();
      vec3.add(
        error.position,
        error.position,
        vec3.subtract(was.position, was.position, is.position),
      );
      quat.multiply(was.rotation, was.rotation, quat.conjugate(is.rotation, is.rotation));
      quat.multiply(error.rotation, error.rotation, was.rotation);
      if (vec3.length(error.position) <= MAX_ERROR) errors.set(ref, error);
      else errors.delete(ref);
    }
    this.before = undefined;
  }

  /** Fades the errors, and makes `drawnPoses` add them until `endFrame`. */
  beginFrame(seconds: number): void {
    this.endFrame();
    this.fade(Math.exp(-seconds / FADE_SECONDS));
    if (this.errors.size === 0) return;

    const { world } = this;
    const actual = world.readColumns(Transform);
    const positions = [actual.position.slice(), actual.previousPosition.slice()];
    const rotations = [actual.rotation.slice(), actual.previousRotation.slice()];
    const [place, turn] = [vec3.create(), quat.create()];
    for (const [ref, error] of this.errors) {
      const entity = world.idOf(ref);
      for (const column of positions) {
        writeVec3(column, entity, vec3.add(place, readVec3(place, column, entity), error.position));
      }
      for (const column of rotations) {
        writeQuat(
          column,
          entity,
          quat.multiply(turn, error.rotation, readQuat(turn, column, entity)),
        );
      }
    }
    const [[position, previousPosition], [rotation, previousRotation]] = [positions, rotations];
    corrected.set(world, { ...actual, position, previousPosition, rotation, previousRotation });
  }

  /** Call it before the world moves on. */
  endFrame(): void {
    corrected.delete(this.world);
  }

  clear(): void {
    this.errors.clear();
    this.endFrame();
  }

  private fade(share: number): void {
    for (const [ref, { position, rotation }] of this.errors) {
      vec3.scale(position, position, share);
      quat.slerp(rotation, NO_ROTATION, rotation, share);
      const size = Math.hypot(...position, rotation[0], rotation[1], rotation[2]);
      if (size < UNSEEN || this.world.resolve(ref) === undefined) this.errors.delete(ref);
    }
  }
}
