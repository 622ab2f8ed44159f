/** Planets and their rings, ray-traced on a quad each. */
import { Planet } from '../../components/planet';
import { Transform } from '../../components/transform';
import type { Entity } from '../../ecs';
import type { Range } from '../../ecs/fields';
import { colorFromHex } from '../../ecs/values';
import { toLinear } from '../../math/color';
import { createPose } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { lerp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { planetRadiusOf } from '../bounds';
import { ORDER, type Drawable } from '../gpu/drawable';
import { noiseOffset } from '../gpu/textures';
import type { Layer, SceneFrame } from '../layer';
import shadow from '../lighting/shadow.glsl?raw';
import { valuesInPrefabs } from '../prefab-values';
import type { Stage } from '../stage';
import atmosphere from './atmosphere.glsl?raw';
import detailFragment from './detail.frag?raw';
import fieldsFragment from './fields.frag?raw';
import planetFragment from './planet.frag?raw';
import common from './planet.glsl?raw';
import planetVertex from './planet.vert?raw';
import ringsFragment from './rings.frag?raw';
import ringsVertex from './rings.vert?raw';
import terrain from './terrain.glsl?raw';

/** A level's prefabs give every value. */
type Baked = { kind: keyof typeof KIND_DEFAULTS; seed: number };

/** Draws the planets, and tells surfaces which of them shades and lights the scene. */
export function createPlanetLayer(stage: Stage): Layer {
  const { world, gpu } = stage;
  const views = new Map<string, PlanetView>();

  function livingViews(): [Entity, PlanetView][] {
    return Array.from(world.query(Planet, Transform), (entity) => {
      // A view reads its other settings each frame, but these two are baked in.
      const { kind, seed } = world.get(entity, Planet);
      const key = `${entity} ${kind} ${seed}`;
      if (!views.has(key)) views.set(key, new PlanetView(stage, kind, seed));
      return [entity, views.get(key)!];
    });
  }

  // Bakes and compiles while the level is loading, also for those that may come later.
  livingViews();
  for (const planet of valuesInPrefabs(world, Planet)) {
    const { kind, seed } = planet as Baked;
    new PlanetView(stage, kind, seed).hide();
  }

  return {
    update(frame) {
      for (const view of views.values()) view.hide();
      const living = livingViews();
      for (const [entity, view] of living) view.update(entity, frame);

      const largest = living
        .map(([, view]) => view)
        .sort((a, b) => a.apparentSize - b.apparentSize)
        .at(-1);
      gpu.uniforms.u_NearestPlanet = largest ? [...largest.center, largest.radius] : [0, 0, 0, 0];
      if (largest) gpu.uniforms.u_PlanetAlbedo = largest.albedo;
    },
  };
}

/** It supplies what is finer than a planet's own cube map. */
const DETAIL_TILE = { kind: 'tile', size: 512, fragment: detailFragment } as const;

const KIND_DEFAULTS = {
  ocean: { color: '#14355e', accent: '#4a6136', air: 1, airColor: '#78b0ff', clouds: 0.5 },
  rocky: { color: '#684a3c', accent: '#b8977a', air: 0.35, airColor: '#e8b48e', clouds: 0 },
  gas: { color: '#8f684c', accent: '#dcc8a4', air: 0.5, airColor: '#b4c8f0', clouds: 0 },
};

/** Rings span too much to have one distance, so they go behind all else that is see-through. */
const RINGS_ORDER = ORDER.transparent - 2;

/** Steps through the detail tile without ever coming back to the same row. */
const GOLDEN_RATIO = 0.618034;

/** Where rings begin, as a share of the way to their outer edge, if only that is given. */
const RING_GAP = 0.3;

/** Of the light that leaves a planet with air like the Earth's. */
const AIR_SHARE = 0.2;

/** One planet and its rings. */
class PlanetView {
  /** From the camera, in metres. */
  readonly center = vec3.create();
  /** The colour of the light that the day side gives back: its ground, seen through its air. */
  readonly albedo = vec3.create();
  radius = 0;

  private readonly globe: Drawable;
  private readonly rings: Drawable;
  private readonly pose = createPose();

  constructor(
    private readonly stage: Stage,
    kind: Baked['kind'],
    seed: number,
  ) {
    const defines = [kind.toUpperCase()];
    const fields = stage.bake(`planet ${kind} ${seed}`, {
      kind: 'cube',
      size: 512,
      softwareSize: 256,
      isFloat: true,
      fragment: fieldsFragment,
      defines,
      uniforms: { u_Offset: noiseOffset(seed) },
    });
    const uniforms = { u_Fields: fields, u_Detail: stage.bake('planet detail', DETAIL_TILE) };
    this.globe = stage.add({
      vertex: common + planetVertex,
      fragment: common + shadow + atmosphere + terrain + planetFragment,
      defines,
      uniforms,
      blend: 'alpha',
      depth: 'write',
    });
    this.rings = stage.add({
      vertex: common + ringsVertex,
      fragment: common + ringsFragment,
      uniforms,
      blend: 'alpha',
    });
  }

  /** Its radius over its distance. */
  get apparentSize(): number {
    return this.radius / vec3.length(this.center);
  }

  update(entity: Entity, { camera, blend }: SceneFrame): void {
    const { pose, center } = this;
    const { world, gpu } = this.stage;
    blendedPose(world, entity, blend, pose);
    vec3.subtract(center, pose.position, camera.position);
    this.radius = planetRadiusOf(world, entity);

    // The shaders work in the planet's own axes and radii, where 32 bits suit a planet of any size.
    const eye = unrotate(vec3.create(), center, pose.rotation);
    vec3.scale(eye, eye, -1 / this.radius);
    const planet = world.get(entity, Planet);
    const defaults = KIND_DEFAULTS[planet.kind];
    const uniforms = {
      u_Color: toLinear(planet.color ?? colorFromHex(defaults.color)),
      u_Accent: toLinear(planet.accent ?? colorFromHex(defaults.accent)),
      u_Air: planet.atmosphere ?? defaults.air,
      u_AirColor: toLinear(planet.atmosphereColor ?? colorFromHex(defaults.airColor)),
      u_Clouds: planet.clouds ?? defaults.clouds,
      u_Rings: planet.rings ? edgesOf(planet.rings) : [0, 0],
      u_RingSeed: Math.abs(planet.seed * GOLDEN_RATIO) % 1,
      u_Rotation: pose.rotation,
      u_Radius: this.radius,
      u_Eye: eye,
      u_EyeClearance: vec3.squaredLength(eye) - 1,
      u_ToSun: unrotate(vec3.create(), gpu.uniforms.u_SunDirection, pose.rotation),
    };
    Object.assign(this.globe.uniforms, uniforms);
    Object.assign(this.rings.uniforms, uniforms);

    this.globe.visible = uniforms.u_EyeClearance > 0;
    this.rings.visible = uniforms.u_Rings[1] > uniforms.u_Rings[0];
    // The air of a near planet is blended over a far one, so the far one goes first.
    const nearness = 1 / (1 + Math.log1p(vec3.length(center)));
    this.globe.renderSortOrder = ORDER.planets + nearness;
    this.rings.renderSortOrder = RINGS_ORDER + nearness;

    const ground = vec3.lerp(vec3.create(), uniforms.u_Color, uniforms.u_Accent, 0.5);
    vec3.lerp(this.albedo, ground, uniforms.u_AirColor, AIR_SHARE * uniforms.u_Air);
  }

  hide(): void {
    this.globe.visible = false;
    this.rings.visible = false;
  }
}

function edgesOf([inner, outer]: Range): number[] {
  return [inner < outer ? inner : lerp(1, outer, RING_GAP), outer];
}
