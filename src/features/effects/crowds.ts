/** What keeps effects cheap among a thousand ships: detail for the nearest, and nothing out of view. */
import { positionOf } from '../../components/body';
import { nearestOf } from '../../components/nearest';
import type { Entity, World } from '../../ecs';
import { toLinear } from '../../math/color';
import { rotate } from '../../math/rotation';
import { NOSE, readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../../render/camera/camera';

/** Where the camera stood in the last frame. Ticks can come before any frame has been drawn. */
export class Viewer {
  private camera?: Camera;
  private readonly forward = vec3.create();
  /** Of the angle from the middle of the view to a corner. */
  private cosine = 0;
  private sine = 1;

  constructor(private readonly world: World) {}

  /** Call it at the start of each frame. */
  look(camera: Camera): void {
    this.camera = camera;
    rotate(this.forward, NOSE, camera.rotation);
    const angle = Math.atan(Math.tan(camera.fov / 2) * Math.hypot(1, camera.aspect));
    this.cosine = Math.cos(angle);
    this.sine = Math.sin(angle);
  }

  /** False for a sphere that is well out of view. `center` is from the camera. */
  sees(center: ReadonlyVec3, radius: number): boolean {
    const { forward } = this;
    const ahead = center[0] * forward[0] + center[1] * forward[1] + center[2] * forward[2];
    const squared = center[0] ** 2 + center[1] ** 2 + center[2] ** 2;
    const aside = Math.sqrt(Math.max(0, squared - ahead * ahead));
    return aside * this.cosine - ahead * this.sine <= radius;
  }

  /** To what the camera follows, which it catches up with after a jump in time. */
  nearest(entities: Iterable<Entity>, count: number): Entity[] {
    const { world, camera } = this;
    const subject = camera ? camera.subject : world.resolve(world.player);
    const point = subject === undefined ? camera?.position : positionOf(world, subject);
    return nearestOf(world, entities, point ?? vec3.create(), count);
  }
}

/** `toLinear` for a column of colours. It is slow, and a crowd has few colours. */
export class Palette {
  private readonly colors = new Map<number, ReadonlyVec3>();

  at(column: Readonly<Float32Array>, row: number): ReadonlyVec3 {
    const at = 3 * row;
    const key =
      ((255 * column[at]) << 20) ^ ((255 * column[at + 1]) << 10) ^ (255 * column[at + 2]);
    let color = this.colors.get(key);
    if (!color) {
      if (this.colors.size === MAX_COLORS) this.colors.clear();
      this.colors.set(key, (color = toLinear(readVec3(vec3.create(), column, row))));
    }
    return color;
  }
}

const MAX_COLORS = 256;
