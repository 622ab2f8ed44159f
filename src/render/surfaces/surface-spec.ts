import type { MeshPart, Surface } from '../../meshes/mesh';
import { BakedTexture } from '../gpu/baked-texture';
import { ORDER } from '../gpu/drawable';
import type { DrawableSpec, Shape } from '../gpu/drawable';
import film from '../gpu/film.glsl?raw';
import noise from '../gpu/noise.glsl?raw';
import shadow from '../shadows/shadow.glsl?raw';
import type { Stage } from '../stage';
import lighting from './lighting.glsl?raw';
import shading from './shading.glsl?raw';
import stoneTile from './stone-tile.frag?raw';
import stone from './stone.glsl?raw';
import fragment from './surface.frag?raw';
import vertex from './surface.vert?raw';

/** Each picture of a surface, with the switch and the sampler that surface.frag has for it. */
const MAPS = [
  ['colorMap', 'COLOR_MAP', 'u_ColorMap'],
  ['metalRoughnessMap', 'METAL_ROUGHNESS_MAP', 'u_MetalRoughnessMap'],
  ['normalMap', 'NORMAL_MAP', 'u_NormalMap'],
  ['glowMap', 'GLOW_MAP', 'u_GlowMap'],
  ['occlusionMap', 'OCCLUSION_MAP', 'u_OcclusionMap'],
] as const;

/** What a fragment shader needs before it in order to call `shade`. */
export const SHADING = lighting + shadow + shading;

const STONE_TILE = { kind: 'tile', size: 512, fragment: noise + stoneTile } as const;

/** How to draw one part of a mesh, at full detail. */
export async function surfaceSpec(
  stage: Stage,
  { geometry, surface }: MeshPart,
): Promise<DrawableSpec & { shape: Shape }> {
  const isSeeThrough = surface.alphaMode === 'blend';
  const defines = [];
  const attributes: Record<string, Shape['attributes'][string]> = {
    a_Position: { size: 3, data: geometry.positions },
    a_Normal: { size: 3, data: geometry.normals },
  };
  const uniforms: Record<string, unknown> = {
    u_Color: [...surface.color, surface.opacity],
    u_Metalness: surface.metalness,
    u_Roughness: surface.roughness,
    u_Glow: [...surface.glow],
    u_Tinted: Number(surface.tinted),
    u_AlphaCutoff: surface.alphaCutoff,
  };

  if (surface.unlit) defines.push('UNLIT');
  if (surface.alphaMode === 'mask') defines.push('MASK');
  if (isSeeThrough) defines.push('SEE_THROUGH');
  if (geometry.colors) {
    defines.push('VERTEX_COLORS');
    attributes.a_Color = { size: 4, data: geometry.colors };
  }
  if (surface.stony) {
    defines.push('STONY');
    uniforms.u_Stone = stage.cached('stone', () => new BakedTexture(stage.gpu, STONE_TILE));
  }
  for (const [key, define, sampler] of MAPS) {
    const picture = surface[key];
    if (!picture || !geometry.uvs) continue;
    defines.push('UVS', define);
    attributes.a_Uv = { size: 2, data: geometry.uvs };
    uniforms[sampler] = await stage.loadTexture(picture);
  }

  return {
    vertex,
    fragment: film + SHADING + stone + fragment,
    defines: [...new Set(defines)],
    shape: { attributes, indices: geometry.indices },
    uniforms,
    blend: isSeeThrough ? 'alpha' : 'opaque',
    order: isSeeThrough ? ORDER.seeThrough : ORDER.solids,
  };
}

/** A draw for each. Glass shows its far side through its near one, so the far one goes first. */
export function sidesOf({ doubleSided, alphaMode }: Surface): DrawableSpec['sides'][] {
  if (!doubleSided) return ['front'];
  return alphaMode === 'blend' ? ['back', 'front'] : ['both'];
}
