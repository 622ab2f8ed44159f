// Reads the two maps that shadow-map.ts draws.
uniform sampler2D u_Shadows;
uniform float u_ShadowSize; // 0 when there are no shadows.
uniform mat4 u_NearShadow;
uniform mat4 u_FarShadow;

// A surface is tested this many texels above itself, or it would shade itself in stripes.
const float LIFT = 2.0;

vec3 placeInMap(mat4 toMap, vec3 position, vec3 normal) {
  float texelMetres = 2.0 / (u_ShadowSize * length(transpose(toMap)[0].xyz));
  return (toMap * vec4(position + LIFT * texelMetres * normal, 1.0)).xyz;
}

// From 1 in the middle of a map to 0 at its edge.
float holdOf(vec3 place) {
  vec3 extent = abs(place);
  return saturate(8.0 * (0.99 - max(max(extent.x, extent.y), extent.z)));
}

float depthAt(ivec2 texel) {
  return texelFetch(u_Shadows, texel, 0).r;
}

// Compares with four texels, and filters the answers (PCF).
float lightIn(float map, vec3 place) {
  vec3 unit = 0.5 + 0.5 * place;
  vec2 at = (unit.xy + vec2(map, 0.0)) * u_ShadowSize - 0.5;
  ivec2 texel = ivec2(at);
  vec2 left = vec2(depthAt(texel), depthAt(texel + ivec2(0, 1)));
  vec2 right = vec2(depthAt(texel + ivec2(1, 0)), depthAt(texel + 1));
  vec2 lit = mix(step(unit.z, left), step(unit.z, right), fract(at.x));
  return mix(lit.x, lit.y, fract(at.y));
}

// From 0 in shadow to 1 in full sun.
float unshadowed(vec3 position, vec3 normal) {
  if (u_ShadowSize == 0.0) return 1.0;
  vec3 near = placeInMap(u_NearShadow, position, normal);
  vec3 far = placeInMap(u_FarShadow, position, normal);
  return mix(mix(1.0, lightIn(1.0, far), holdOf(far)), lightIn(0.0, near), holdOf(near));
}
