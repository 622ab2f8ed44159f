// How a metal-and-roughness surface gives back the light of environment.glsl and of point and spot lights.
const int MAX_LIGHTS = 8;
uniform int u_LightCount;
uniform vec4 u_LightPlaces[MAX_LIGHTS]; // Position and range.
uniform vec3 u_LightColors[MAX_LIGHTS];
uniform vec4 u_LightCones[MAX_LIGHTS]; // Direction, and the cosine at the edge.

// Makes a point light of strength 1 match the sun.
const float LIGHT_GAIN = 1.8;

// The edge of sky light that parts a shape from what is behind it.
const float RIM_GAIN = 1.5;

// A glint far brighter than this would flicker from pixel to pixel.
const float MAX_GLINT = 6.0;

// What paint, glass and stone reflect head on.
const vec3 DIELECTRIC_SPECULAR = vec3(0.04);

// Lambert, and GGX with the visibility term of Kelemen and Szirmay-Kalos.
vec3 reflected(vec3 toLight, vec3 toEye, vec3 normal, vec3 diffuse, vec3 specular, float roughness) {
  vec3 halfway = safeNormalize(toLight + toEye);
  float nh = saturate(dot(normal, halfway));
  float lh = max(dot(toLight, halfway), 0.3);
  float a2 = roughness * roughness * roughness * roughness;
  float d = nh * nh * (a2 - 1.0) + 1.0;
  float glint = a2 / (4.0 * d * d * lh * lh);
  return saturate(dot(normal, toLight)) * (diffuse + min(specular * glint, MAX_GLINT));
}

// What arrives from a point or spot light, which is `offset` away.
vec3 lightFrom(int slot, vec3 offset) {
  float fade = saturate(1.0 - length(offset) / max(u_LightPlaces[slot].w, TINY));
  vec4 cone = u_LightCones[slot];
  float inside = (dot(-safeNormalize(offset), cone.xyz) - cone.w) / max(1.0 - cone.w, TINY);
  return LIGHT_GAIN * u_LightColors[slot] * fade * fade * smoothstep(0.0, 0.5, inside);
}

// The surface comes as separate values, because Adreno works out a struct's members in 16 bits.
vec3 shade(
  vec3 position,
  vec3 normal,
  vec3 diffuse,
  vec3 specular,
  float roughness,
  float sunshine,
  float occlusion
) {
  vec3 toEye = -safeNormalize(position);
  vec3 light = sunshine * sunLight(position);
  light *= reflected(u_SunDirection, toEye, normal, diffuse, specular, roughness);
  for (int slot = 0; slot < u_LightCount; slot++) {
    vec3 offset = u_LightPlaces[slot].xyz - position;
    vec3 share = reflected(safeNormalize(offset), toEye, normal, diffuse, specular, roughness);
    light += share * lightFrom(slot, offset);
  }

  float edge = 1.0 - saturate(dot(normal, toEye));
  float rim = RIM_GAIN * edge * edge * edge * (1.0 - 0.7 * roughness);
  vec3 mirrored = skyLight(reflect(-toEye, normal), sqrt(roughness));
  vec3 planet = planetLight(position, normal);
  vec3 scattered = diffuse * (skyLight(normal, 1.0) + planet);
  return light + occlusion * (scattered + (specular + rim) * (mirrored + planet));
}
