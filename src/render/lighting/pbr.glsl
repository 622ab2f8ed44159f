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

struct Surface {
  vec3 position;
  vec3 normal;
  vec3 toEye;
  vec3 diffuse;
  vec3 specular;
  float roughness;
};

// Lambert, and GGX with the visibility term of Kelemen and Szirmay-Kalos.
vec3 reflected(Surface surface, vec3 toLight) {
  vec3 halfway = normalize(toLight + surface.toEye);
  float nh = saturate(dot(surface.normal, halfway));
  float lh = max(dot(toLight, halfway), 0.3);
  float a2 = surface.roughness * surface.roughness * surface.roughness * surface.roughness;
  float d = nh * nh * (a2 - 1.0) + 1.0;
  float glint = a2 / (4.0 * d * d * lh * lh);
  vec3 color = surface.diffuse + min(surface.specular * glint, MAX_GLINT);
  return saturate(dot(surface.normal, toLight)) * color;
}

vec3 directLight(Surface surface, int slot) {
  vec3 offset = u_LightPlaces[slot].xyz - surface.position;
  vec3 toLight = normalize(offset);
  float fade = saturate(1.0 - length(offset) / u_LightPlaces[slot].w);
  vec4 cone = u_LightCones[slot];
  float beam = smoothstep(cone.w, mix(cone.w, 1.0, 0.5), dot(-toLight, cone.xyz));
  return LIGHT_GAIN * u_LightColors[slot] * fade * fade * beam * reflected(surface, toLight);
}

vec3 ambientLight(Surface surface) {
  float edge = 1.0 - saturate(dot(surface.normal, surface.toEye));
  float rim = RIM_GAIN * edge * edge * edge * (1.0 - 0.7 * surface.roughness);
  vec3 mirrored = skyLight(reflect(-surface.toEye, surface.normal), sqrt(surface.roughness));
  vec3 planet = planetLight(surface.position, surface.normal);
  vec3 scattered = surface.diffuse * (skyLight(surface.normal, 1.0) + planet);
  return scattered + (surface.specular + rim) * (mirrored + planet);
}

vec3 shade(Surface surface, float sunshine, float occlusion) {
  vec3 light = sunshine * sunLight(surface.position) * reflected(surface, u_SunDirection);
  for (int slot = 0; slot < u_LightCount; slot++) light += directLight(surface, slot);
  return light + occlusion * ambientLight(surface);
}
