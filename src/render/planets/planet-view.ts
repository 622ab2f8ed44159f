import { Planet } from '../../components/planet';
import type { Entity } from '../../ecs';
import { createPose } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { BakedTexture, noiseOffset } from '../gpu/baked-texture';
import { ORDER } from '../gpu/drawable';
import type { Drawable } from '../gpu/drawable';
import noise from '../gpu/noise.glsl?raw';
import type { SceneFrame } from '../layer';
import type { Stage } from '../stage';
import air from './air.glsl?raw';
import detailFragment from './detail.frag?raw';
import fieldsFragment from './fields.frag?raw';
import ground from './ground.glsl?raw';
import { lookOf, shineOf } from './planet-look';
import { planetRadiusOf } from './planet-radius';
import planetFragment from './planet.frag?raw';
import common from './planet.glsl?raw';
import planetVertex from './planet.vert?raw';
import ringsFragment from './rings.frag?raw';
import ringsVertex from './rings.vert?raw';
import terrain from './terrain.glsl?raw';

/** Texels along the edge of a face. The detail tile supplies what is finer. */
const FIELDS_SIZE = { hardware: 512, software: 256 };
const DETAIL_SIZE = 512;

/** One planet and its rings. */
export class PlanetView {
  /** From the camera, in metres. */
  readonly center = vec3.create();
  shine = vec3.create();
  radius = 0;

  private readonly globe: Drawable;
  private readonly rings: Drawable;
  private readonly pose = createPose();

  constructor(
    private readonly stage: Stage,
    private readonly entity: Entity,
  ) {
    const { kind, seed } = stage.world.get(entity, Planet);
    const defines = [kind.toUpperCase()];
    const uniforms = { u_Fields: bakeFields(stage, defines, seed), u_Detail: bakeDetail(stage) };
    this.globe = stage.add({
      vertex: common + planetVertex,
      fragment: common + air + terrain + ground + planetFragment,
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
      order: ORDER.seeThrough,
    });
  }

  /** Its radius over its distance. */
  get apparentSize(): number {
    return this.radius / vec3.length(this.center);
  }

  update({ camera, blend }: SceneFrame): void {
    const { entity, pose, center } = this;
    const { world, gpu } = this.stage;
    blendedPose(world, entity, blend, pose);
    vec3.subtract(center, pose.position, camera.position);
    this.radius = planetRadiusOf(world, entity);

    // The shaders work in the planet's own axes and radii, where 32 bits suit a planet of any size.
    const eye = unrotate(vec3.create(), center, pose.rotation);
    vec3.scale(eye, eye, -1 / this.radius);
    const look = lookOf(world.get(entity, Planet));
    const uniforms = {
      ...look,
      u_Rotation: pose.rotation,
      u_Radius: this.radius,
      u_Eye: eye,
      u_EyeClearance: vec3.squaredLength(eye) - 1,
      u_ToSun: unrotate(vec3.create(), gpu.uniforms.u_SunDirection, pose.rotation),
    };
    Object.assign(this.globe.uniforms, uniforms);
    Object.assign(this.rings.uniforms, uniforms);

    this.globe.visible = uniforms.u_EyeClearance > 0;
    this.rings.visible = look.u_Rings[1] > look.u_Rings[0];
    // The air of a near planet is blended over a far one, so the far one goes first.
    this.globe.renderSortOrder = ORDER.planets + 1 / (1 + Math.log1p(vec3.length(center)));
    this.shine = shineOf(look);
  }

  hide(): void {
    this.globe.visible = false;
    this.rings.visible = false;
  }
}

function bakeFields(stage: Stage, defines: string[], seed: number): BakedTexture {
  const { gpu } = stage;
  return stage.cached(
    `planet ${defines} ${seed}`,
    () =>
      new BakedTexture(gpu, {
        kind: 'cube',
        size: gpu.isSoftware ? FIELDS_SIZE.software : FIELDS_SIZE.hardware,
        isFloat: true,
        fragment: noise + fieldsFragment,
        defines,
        uniforms: { u_Offset: noiseOffset(seed) },
      }),
  );
}

function bakeDetail(stage: Stage): BakedTexture {
  const spec = { kind: 'tile', size: DETAIL_SIZE, fragment: noise + detailFragment } as const;
  return stage.cached('planet detail', () => new BakedTexture(stage.gpu, spec));
}
