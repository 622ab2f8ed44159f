centroid in vec3 v_Normal;
centroid in vec4 v_Color;
in vec3 v_Position;

uniform float u_Metalness;
uniform float u_Roughness;
uniform vec3 u_Specular;
uniform float u_Transmission;
uniform float u_NormalScale;
uniform float u_OcclusionStrength;
uniform vec3 u_Glow;
uniform float u_AlphaCutoff;

// A map is in use if its coordinates, such as COLOR_UV, are defined.
uniform sampler2D u_ColorMap;
uniform sampler2D u_MetalRoughnessMap;
uniform sampler2D u_SpecularGlossinessMap;
uniform sampler2D u_NormalMap;
uniform sampler2D u_GlowMap;
uniform sampler2D u_OcclusionMap;
uniform sampler2D u_TransmissionMap;

// On anything smoother, the sun's glint would be smaller than a pixel.
const float MIN_ROUGHNESS = 0.14;

// Rough glass cannot blur what is behind it, so it scatters up to this share of the light instead.
const float FROST = 0.6;

vec4 colorHere() {
#ifdef COLOR_UV
  vec4 texel = texture(u_ColorMap, COLOR_UV);
  return v_Color * vec4(toLinear(texel.rgb), texel.a);
#else
  return v_Color;
#endif
}

vec3 normalHere() {
  vec3 normal = safeNormalize(v_Normal);
#ifdef NORMAL_UV
  // The tangents come from how the map lies on the screen, so models need none of their own.
  mat2x3 across = mat2x3(cross(dFdy(v_Position), normal), cross(normal, dFdx(v_Position)));
  mat2x3 tangents = across * transpose(mat2(dFdx(NORMAL_UV), dFdy(NORMAL_UV)));
  tangents /= max(max(length(tangents[0]), length(tangents[1])), 1e-20);
  vec3 texel = 2.0 * texture(u_NormalMap, NORMAL_UV).xyz - 1.0;
  // In glTF green points up the image, and v runs down it.
  vec2 tilt = u_NormalScale * vec2(texel.x, -texel.y) * side();
  normal = safeNormalize(tangents * tilt + normal * texel.z);
#endif
  return side() * normal;
}

// Splits the colour into what is scattered and what is mirrored, and gives the roughness.
float reflectanceHere(vec3 color, out vec3 diffuse, out vec3 specular) {
  float roughness = u_Roughness;
#ifdef SPECULAR_GLOSSINESS
  specular = u_Specular;
#ifdef SPECULAR_GLOSSINESS_UV
  vec4 texel = texture(u_SpecularGlossinessMap, SPECULAR_GLOSSINESS_UV);
  specular *= toLinear(texel.rgb);
  roughness = 1.0 - (1.0 - roughness) * texel.a;
#endif
  diffuse = color * (1.0 - max(max(specular.r, specular.g), specular.b));
#else
  float metalness = u_Metalness;
#ifdef METAL_ROUGHNESS_UV
  vec3 texel = texture(u_MetalRoughnessMap, METAL_ROUGHNESS_UV).rgb;
  roughness *= texel.g;
  metalness *= texel.b;
#endif
  diffuse = color * (1.0 - metalness);
  specular = mix(DIELECTRIC_SPECULAR, color, metalness);
#endif
  return max(roughness, MIN_ROUGHNESS);
}

// The share of the diffuse light that passes straight through instead.
float clearnessHere(float roughness) {
#ifdef TRANSMISSION
  float clearness = u_Transmission * (1.0 - FROST * roughness * roughness);
#ifdef TRANSMISSION_UV
  clearness *= texture(u_TransmissionMap, TRANSMISSION_UV).r;
#endif
  return clearness;
#else
  return 0.0;
#endif
}

vec3 lightHere(vec3 diffuse, vec3 specular, float roughness) {
  float occlusion = 1.0;
  vec3 glow = u_Glow;
#ifdef OCCLUSION_UV
  occlusion = mix(1.0, texture(u_OcclusionMap, OCCLUSION_UV).r, u_OcclusionStrength);
#endif
#ifdef GLOW_UV
  glow *= toLinear(texture(u_GlowMap, GLOW_UV).rgb);
#endif

  vec3 normal = normalHere();
#ifdef ROCK_DETAIL
  addRockDetail(normal, diffuse);
#endif
  float sunshine = unshadowed(v_Position, side() * safeNormalize(v_Normal));
  vec3 light = shade(v_Position, normal, diffuse, specular, roughness, sunshine, occlusion);
  return min(light + glow, MAX_LIGHT);
}

void main() {
  vec4 color = colorHere();
  vec3 diffuse;
  vec3 specular;
  float roughness = reflectanceHere(color.rgb, diffuse, specular);
  float clearness = clearnessHere(roughness);
#if defined(UNLIT)
  o_Color = vec4(inverseToneMap(color.rgb), 1.0);
#elif defined(FILTER)
  o_Color = vec4(diffuse * clearness, 1.0);
#else
  o_Color = vec4(lightHere(diffuse * (1.0 - clearness), specular, roughness), 1.0);
#endif
#ifdef MASK
  if (color.a < u_AlphaCutoff) discard;
#endif
#ifdef TRANSPARENT
  o_Color *= color.a;
#endif
  writeDepth();
}
