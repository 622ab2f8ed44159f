/** Points the camera's map view at the ship's orbit. */
import { positionOf, radiusOf, velocityOf } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import type { Entity, World } from '../../ecs';
import { Sun } from '../../elements/sun';
import { UP, vec3 } from '../../math/vector';
import type { Trajectory } from '../../physics/trajectory';
import type { Camera } from '../../render/camera/camera';
import type { MapFraming } from '../../render/camera/map-view';
import { displacement } from '../../steering';
import type { Forecaster } from './forecaster';

/** The map follows a change in the path's size with this lag, in real seconds. */
const REFIT_SECONDS = 0.5;
/** A path that escapes is shown out to this many times the ship's distance. */
const MAX_DISTANCES = 8;
/** With no well to centre on, it shows at least this many of the ship's radii. */
const MIN_RADII = 100;

export class OrbitMap {
  private radius = 0;

  constructor(
    private readonly camera: Camera,
    private readonly forecaster: Forecaster,
  ) {}

  toggle(world: World): void {
    const { camera } = this;
    const { ship } = camera;
    if (camera.showsMap || ship === undefined || !world.has(ship, RigidBody))
      return camera.closeMap();

    const framing = framingOf(world, ship, this.forecaster.pathOf(world, ship));
    const arm = displacement(positionOf(world, framing.center), positionOf(world, ship));
    const velocity = displacement(velocityOf(world, framing.center), velocityOf(world, ship));
    const pole = vec3.cross(velocity, arm, velocity);
    // From the other side, it would see the planet's night.
    if (vec3.dot(pole, world.setting(Sun).direction) < 0) vec3.negate(pole, pole);
    this.radius = framing.radius;
    camera.openMap(framing, vec3.length(pole) > 1e-6 ? vec3.normalize(pole, pole) : UP, arm);
  }

  /** Call it in each frame, with the real seconds since the last. */
  refit(world: World, seconds: number): void {
    const { ship, showsMap } = this.camera;
    if (!showsMap) return;
    if (ship === undefined || !world.has(ship, RigidBody)) return this.camera.closeMap();

    const { center, radius } = framingOf(world, ship, this.forecaster.pathOf(world, ship));
    this.radius *= (radius / this.radius) ** (1 - Math.exp(-seconds / REFIT_SECONDS));
    this.camera.frameMap({ center, radius: this.radius });
  }
}

function framingOf(world: World, ship: Entity, { primary, points }: Trajectory): MapFraming {
  const least = MIN_RADII * (radiusOf(world, ship) || 1);
  if (primary === undefined) return { center: world.refer(ship), radius: least };

  const distances = points.map(({ position }) => vec3.length(position));
  const radius = Math.min(Math.max(...distances), MAX_DISTANCES * distances[0]);
  return { center: world.refer(primary), radius: radius || least };
}
