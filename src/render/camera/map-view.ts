import { velocityOf } from '../../components/body';
import { Transform } from '../../components/transform';
import type { EntityOrRef, World } from '../../ecs';
import { rotate } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { NO_ROTATION, NOSE, quat, RIGHT, vec3, type ReadonlyVec3 } from '../../math/vector';
import { blendedPosition } from '../blended-pose';
import { tipUpright } from './horizon';
import type { Lens } from './lens';
import { Orbit } from './rigs';

/** What the map view shows. */
export interface MapFraming {
  /** The entity in its middle. */
  readonly center: EntityOrRef;
  /** Of the sphere that fills the view, in metres. */
  readonly radius: number;
}

/** High enough to see past a planet to a low orbit, and low enough to show what is out of its plane. */
const ELEVATION = radians(80);
/** The share of the screen's shorter side that the sphere fills. */
const FILL = 0.8;
/** The nearest that it zooms, against the distance that fits. */
const NEAREST = 0.02;

/** Looks down on an orbit from afar. The player's zoom is kept as a share of the distance that fits. */
export class MapView {
  readonly orbit: Orbit;
  /** Metres from the centre, as last placed. */
  range = 1;

  private readonly axes = quat.create();

  /** `pole` is the unit vector that is up. The view starts on the side that `near` points to. */
  constructor(
    public framing: MapFraming,
    pole: ReadonlyVec3,
    near: ReadonlyVec3,
  ) {
    tipUpright(this.axes, NO_ROTATION, pole);
    const [x, z] = [NOSE, RIGHT].map((axis) =>
      vec3.dot(near, rotate(vec3.create(), axis, this.axes)),
    );
    const offset = { distance: Math.cos(ELEVATION), height: Math.sin(ELEVATION) };
    this.orbit = new Orbit(Math.atan2(z, -x), offset);
  }

  zoom(factor: number): void {
    this.orbit.zoom(factor, NEAREST);
  }

  /** Gives false if its centre is gone. */
  place(world: World, out: Lens & { focus: vec3; velocity: vec3 }, blend: number): boolean {
    const center = world.resolve(this.framing.center);
    if (center === undefined || !world.has(center, Transform)) return false;

    const slope = FILL * Math.tan(out.fov / 2) * Math.min(1, out.aspect);
    const fitted = this.framing.radius / Math.sin(Math.atan(slope));
    this.range = fitted * this.orbit.range;
    blendedPosition(world, center, blend, out.focus);
    velocityOf(world, center, out.velocity);
    this.orbit.place(out, out.focus, this.axes, this.range);
    return true;
  }
}
