// How a metal-and-roughness surface gives back the light of lighting.glsl and of the lamps.
const int MAX_LIGHTS = 8;
uniform int u_LightCount;
uniform vec4 u_LightPlaces[MAX_LIGHTS]; // Position and range.
uniform vec3 u_LightColors[MAX_LIGHTS];
uniform vec4 u_LightCones[MAX_LIGHTS]; // Direction, and the cosine at the edge.

// Makes a lamp of strength 1 match the sun.
const float LAMP_GAIN = 1.8;

// The edge of sky light that parts a shape from what is behind it.
const float RIM_GAIN = 1.5;

// A glint far brighter than this would flicker from pixel to pixel.
const float MAX_GLINT = 6.0;

// What paint, glass and stone reflect head on.
const vec3 DIELECTRIC_SPECULAR = vec3(0.04);

struct Spot {
  vec3 position;
  vec3 normal;
  vec3 toEye;
  vec3 diffuse;
  vec3 specular;
  float roughness;
};

// Lambert, and GGX with the visibility term of Kelemen and Szirmay-Kalos.
vec3 reflected(Spot spot, vec3 toLight) {
  vec3 halfway = normalize(toLight + spot.toEye);
  float nh = saturate(dot(spot.normal, halfway));
  float lh = max(dot(toLight, halfway), 0.3);
  float a2 = spot.roughness * spot.roughness * spot.roughness * spot.roughness;
  float d = nh * nh * (a2 - 1.0) + 1.0;
  float glint = a2 / (4.0 * d * d * lh * lh);
  vec3 color = spot.diffuse + min(spot.specular * glint, MAX_GLINT);
  return saturate(dot(spot.normal, toLight)) * color;
}

vec3 fromLamp(Spot spot, int lamp) {
  vec3 offset = u_LightPlaces[lamp].xyz - spot.position;
  vec3 toLight = normalize(offset);
  float fade = saturate(1.0 - length(offset) / u_LightPlaces[lamp].w);
  vec4 cone = u_LightCones[lamp];
  float beam = smoothstep(cone.w, mix(cone.w, 1.0, 0.5), dot(-toLight, cone.xyz));
  return LAMP_GAIN * u_LightColors[lamp] * fade * fade * beam * reflected(spot, toLight);
}

vec3 fromSurroundings(Spot spot) {
  float edge = 1.0 - saturate(dot(spot.normal, spot.toEye));
  float rim = RIM_GAIN * edge * edge * edge * (1.0 - 0.7 * spot.roughness);
  vec3 mirrored = skyLight(reflect(-spot.toEye, spot.normal), sqrt(spot.roughness));
  vec3 planet = planetLight(spot.position, spot.normal);
  vec3 scattered = spot.diffuse * (skyLight(spot.normal, 1.0) + planet);
  return scattered + (spot.specular + rim) * (mirrored + planet);
}

vec3 shade(Spot spot, float sunshine, float occlusion) {
  vec3 light = sunshine * sunLight(spot.position) * reflected(spot, u_SunDirection);
  for (int lamp = 0; lamp < u_LightCount; lamp++) light += fromLamp(spot, lamp);
  return light + occlusion * fromSurroundings(spot);
}
