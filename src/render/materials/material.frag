centroid in vec3 v_Normal;
centroid in vec4 v_Color;
in vec3 v_Position;

uniform float u_Metalness;
uniform float u_Roughness;
uniform vec3 u_Glow;
uniform float u_AlphaCutoff;

#ifdef UVS
in vec2 v_Uv;
uniform sampler2D u_ColorMap;
uniform sampler2D u_MetalRoughnessMap;
uniform sampler2D u_NormalMap;
uniform sampler2D u_GlowMap;
uniform sampler2D u_OcclusionMap;
#endif

// On anything smoother, the sun's glint would be smaller than a pixel.
const float MIN_ROUGHNESS = 0.14;

vec4 colorHere() {
#ifdef COLOR_MAP
  vec4 texel = texture(u_ColorMap, v_Uv);
  return v_Color * vec4(toLinear(texel.rgb), texel.a);
#else
  return v_Color;
#endif
}

vec3 normalHere() {
  vec3 normal = normalize(v_Normal);
#ifdef NORMAL_MAP
  // The tangents come from how the map lies on the screen, so models need none of their own.
  mat2x3 across = mat2x3(cross(dFdy(v_Position), normal), cross(normal, dFdx(v_Position)));
  mat2x3 tangents = across * transpose(mat2(dFdx(v_Uv), dFdy(v_Uv)));
  tangents /= max(max(length(tangents[0]), length(tangents[1])), 1e-20);
  vec3 texel = 2.0 * texture(u_NormalMap, v_Uv).xyz - 1.0;
  // In glTF green points up the image, and v runs down it.
  vec2 tilt = vec2(texel.x, -texel.y) * side();
  normal = normalize(tangents * tilt + normal * texel.z);
#endif
  return side() * normal;
}

vec3 lightHere(vec3 color) {
  float metalness = u_Metalness;
  float roughness = u_Roughness;
  float occlusion = 1.0;
  vec3 glow = u_Glow;
#ifdef METAL_ROUGHNESS_MAP
  vec3 texel = texture(u_MetalRoughnessMap, v_Uv).rgb;
  roughness *= texel.g;
  metalness *= texel.b;
#endif
#ifdef OCCLUSION_MAP
  occlusion = texture(u_OcclusionMap, v_Uv).r;
#endif
#ifdef GLOW_MAP
  glow *= toLinear(texture(u_GlowMap, v_Uv).rgb);
#endif

  Surface surface;
  surface.position = v_Position;
  surface.normal = normalHere();
  surface.toEye = -normalize(v_Position);
  surface.diffuse = color * (1.0 - metalness);
  surface.specular = mix(DIELECTRIC_SPECULAR, color, metalness);
  surface.roughness = max(roughness, MIN_ROUGHNESS);
#ifdef ROCK_DETAIL
  addRockDetail(surface);
#endif
  float sunshine = unshadowed(v_Position, side() * normalize(v_Normal));
  return shade(surface, sunshine, occlusion) + glow;
}

void main() {
  vec4 color = colorHere();
#ifdef UNLIT
  o_Color = vec4(inverseToneMap(color.rgb), 1.0);
#else
  o_Color = vec4(lightHere(color.rgb), 1.0);
#endif
#ifdef MASK
  if (color.a < u_AlphaCutoff) discard;
#endif
#ifdef TRANSPARENT
  o_Color *= color.a;
#endif
  writeDepth();
}
