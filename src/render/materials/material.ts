import { MAP_NAMES } from '../../meshes/mesh';
import type { MapName, Material, MeshPart } from '../../meshes/mesh';
import type { DrawableSpec, VertexData } from '../gpu/drawable';
import environment from '../lighting/environment.glsl?raw';
import pbr from '../lighting/pbr.glsl?raw';
import shadow from '../lighting/shadow.glsl?raw';
import type { Stage } from '../stage';
import fragment from './material.frag?raw';
import vertex from './material.vert?raw';
import rockDetail from './rock-detail.frag?raw';
import triplanar from './triplanar.glsl?raw';

/** What material.frag calls each map's coordinates, which also switch it on, and its sampler. */
const MAPS: Record<MapName, readonly [string, string]> = {
  colorMap: ['COLOR_UV', 'u_ColorMap'],
  metalRoughnessMap: ['METAL_ROUGHNESS_UV', 'u_MetalRoughnessMap'],
  specularGlossinessMap: ['SPECULAR_GLOSSINESS_UV', 'u_SpecularGlossinessMap'],
  normalMap: ['NORMAL_UV', 'u_NormalMap'],
  glowMap: ['GLOW_UV', 'u_GlowMap'],
  occlusionMap: ['OCCLUSION_UV', 'u_OcclusionMap'],
  transmissionMap: ['TRANSMISSION_UV', 'u_TransmissionMap'],
};

/** What a fragment shader needs before it in order to call `shade`. */
export const SHADING = environment + shadow + pbr;

const ROCK_DETAIL = { kind: 'tile', size: 512, fragment: rockDetail } as const;

type MaterialSpec = DrawableSpec & { shape: VertexData };

export function isSeeThrough({ alphaMode, transmission }: Material): boolean {
  return alphaMode === 'blend' || transmission > 0;
}

/** The draws that make up one part of a mesh, in order, at full detail. */
export async function materialSpecs(stage: Stage, part: MeshPart): Promise<MaterialSpec[]> {
  const { material } = part;
  const spec = await commonSpec(stage, part);
  if (!isSeeThrough(material)) return [{ ...spec, sides: material.doubleSided ? 'both' : 'front' }];

  // Glass first filters what is behind it by its colour, and then adds what it reflects.
  const passes: MaterialSpec[] =
    material.transmission > 0
      ? [
          { ...spec, blend: 'multiply', defines: [...spec.defines!, 'FILTER'] },
          { ...spec, blend: 'additive' },
        ]
      : [{ ...spec, blend: 'alpha' }];
  // The far side shows through the near one.
  const sides = material.doubleSided ? (['back', 'front'] as const) : (['front'] as const);
  return sides.flatMap((side) => passes.map((pass) => ({ ...pass, sides: side })));
}

async function commonSpec(stage: Stage, { geometry, material }: MeshPart): Promise<MaterialSpec> {
  const defines = [];
  const attributes: Record<string, VertexData['attributes'][string]> = {
    a_Position: { size: 3, data: geometry.positions },
    a_Normal: { size: 3, data: geometry.normals },
  };
  const uniforms: Record<string, unknown> = {
    u_Color: [...material.color, material.opacity],
    u_Metalness: material.metalness,
    u_Roughness: material.roughness,
    u_Transmission: material.transmission,
    u_NormalScale: material.normalScale,
    u_OcclusionStrength: material.occlusionStrength,
    u_Glow: [...material.glow],
    u_Tinted: Number(material.tinted),
    u_AlphaCutoff: material.alphaCutoff,
  };

  if (material.unlit) defines.push('UNLIT');
  if (material.alphaMode === 'mask') defines.push('MASK');
  if (material.alphaMode === 'blend') defines.push('TRANSPARENT');
  if (material.transmission > 0) defines.push('TRANSMISSION');
  if (material.specular) {
    defines.push('SPECULAR_GLOSSINESS');
    uniforms.u_Specular = [...material.specular];
  }
  if (geometry.colors) {
    defines.push('VERTEX_COLORS');
    attributes.a_Color = { size: 4, data: geometry.colors };
  }
  if (material.stony) {
    defines.push('ROCK_DETAIL');
    uniforms.u_RockDetail = stage.bake('rock detail', ROCK_DETAIL);
  }

  const uvSets = new Set<number>();
  for (const name of MAP_NAMES) {
    const map = material[name];
    const set = map?.uvSet ?? 0;
    const uvs = set === 0 ? geometry.uvs : geometry.moreUvs?.[set - 1];
    if (!map || !uvs) continue;
    const [coordinates, sampler] = MAPS[name];
    uvSets.add(set);
    defines.push(`${coordinates} v_Uv${set}`);
    attributes[`a_Uv${set}`] = { size: 2, data: uvs };
    uniforms[sampler] = await stage.loadTexture(map);
  }

  const forEachSet = (code: (set: number) => string): string => [...uvSets].map(code).join('');
  return {
    vertex:
      forEachSet((set) => `in vec2 a_Uv${set}; out vec2 v_Uv${set};`) +
      `void passUvs() { ${forEachSet((set) => `v_Uv${set} = a_Uv${set};`)} }\n${vertex}`,
    fragment: forEachSet((set) => `in vec2 v_Uv${set};`) + SHADING + triplanar + fragment,
    defines,
    shape: { attributes, indices: geometry.indices },
    uniforms,
  };
}
