import type { Material, MeshPart } from '../../meshes/mesh';
import { ORDER, type DrawableSpec, type VertexData } from '../gpu/drawable';
import environment from '../lighting/environment.glsl?raw';
import pbr from '../lighting/pbr.glsl?raw';
import shadow from '../lighting/shadow.glsl?raw';
import type { Stage } from '../stage';
import fragment from './material.frag?raw';
import vertex from './material.vert?raw';
import rockDetail from './rock-detail.frag?raw';
import triplanar from './triplanar.glsl?raw';

/** Each texture of a material, with the switch and the sampler that material.frag has for it. */
const MAPS = [
  ['colorMap', 'COLOR_MAP', 'u_ColorMap'],
  ['metalRoughnessMap', 'METAL_ROUGHNESS_MAP', 'u_MetalRoughnessMap'],
  ['normalMap', 'NORMAL_MAP', 'u_NormalMap'],
  ['glowMap', 'GLOW_MAP', 'u_GlowMap'],
  ['occlusionMap', 'OCCLUSION_MAP', 'u_OcclusionMap'],
] as const;

/** What a fragment shader needs before it in order to call `shade`. */
export const SHADING = environment + shadow + pbr;

const ROCK_DETAIL = { kind: 'tile', size: 512, fragment: rockDetail } as const;

/** How to draw one part of a mesh, at full detail. */
export async function materialSpec(
  stage: Stage,
  { geometry, material }: MeshPart,
): Promise<DrawableSpec & { shape: VertexData }> {
  const isTransparent = material.alphaMode === 'blend';
  const defines = [];
  const attributes: Record<string, VertexData['attributes'][string]> = {
    a_Position: { size: 3, data: geometry.positions },
    a_Normal: { size: 3, data: geometry.normals },
  };
  const uniforms: Record<string, unknown> = {
    u_Color: [...material.color, material.opacity],
    u_Metalness: material.metalness,
    u_Roughness: material.roughness,
    u_Glow: [...material.glow],
    u_Tinted: Number(material.tinted),
    u_AlphaCutoff: material.alphaCutoff,
  };

  if (material.unlit) defines.push('UNLIT');
  if (material.alphaMode === 'mask') defines.push('MASK');
  if (isTransparent) defines.push('TRANSPARENT');
  if (geometry.colors) {
    defines.push('VERTEX_COLORS');
    attributes.a_Color = { size: 4, data: geometry.colors };
  }
  if (material.stony) {
    defines.push('ROCK_DETAIL');
    uniforms.u_RockDetail = stage.bake('rock detail', ROCK_DETAIL);
  }
  for (const [key, define, sampler] of MAPS) {
    const image = material[key];
    if (!image || !geometry.uvs) continue;
    defines.push('UVS', define);
    attributes.a_Uv = { size: 2, data: geometry.uvs };
    uniforms[sampler] = await stage.loadTexture(image);
  }

  return {
    vertex,
    fragment: SHADING + triplanar + fragment,
    defines: [...new Set(defines)],
    shape: { attributes, indices: geometry.indices },
    uniforms,
    blend: isTransparent ? 'alpha' : 'opaque',
    order: isTransparent ? ORDER.transparent : ORDER.opaque,
  };
}

/** A draw for each. Glass shows its far side through its near one, so the far one goes first. */
export function sidesOf({ doubleSided, alphaMode }: Material): DrawableSpec['sides'][] {
  if (!doubleSided) return ['front'];
  return alphaMode === 'blend' ? ['back', 'front'] : ['both'];
}
