// The light that reaches a place, from the sun, the sky and the planet that looms largest.
uniform samplerCube u_Sky; // Square roots of the light, over SKY_RANGE.
uniform float u_SkyLevels;
uniform float u_Ambient;
uniform vec4 u_NearestPlanet; // Its centre and radius. With none, the radius is 0.
uniform vec3 u_PlanetAlbedo; // What its day side gives back.

// Far more than real starlight, or the shaded side of a ship would be lost against space.
const float SKY_GAIN = 2.0;
const vec3 STARLIGHT = vec3(0.06, 0.076, 0.11);

// `blur` runs from 0 for a mirror to 1 for a matt surface.
vec3 skyLight(vec3 direction, float blur) {
  vec3 root = textureLod(u_Sky, direction, blur * (u_SkyLevels - 1.0)).rgb;
  return u_Ambient * (SKY_GAIN * SKY_RANGE * root * root + STARLIGHT);
}

vec3 sunLight(vec3 position) {
  if (u_NearestPlanet.w == 0.0) return u_SunColor;
  vec3 toPlanet = (u_NearestPlanet.xyz - position) / u_NearestPlanet.w;
  float ahead = max(dot(toPlanet, u_SunDirection), 0.0);
  return u_SunColor * smoothstep(0.94, 0.995, length(toPlanet - ahead * u_SunDirection));
}

vec3 planetLight(vec3 position, vec3 normal) {
  if (u_NearestPlanet.w == 0.0) return vec3(0.0);
  vec3 toPlanet = (u_NearestPlanet.xyz - position) / u_NearestPlanet.w;
  float nearness = 1.0 / max(length(toPlanet), 1.0);
  vec3 direction = toPlanet * nearness;
  float phase = 0.5 - 0.5 * dot(direction, u_SunDirection);
  float facing = saturate(0.35 + 0.65 * dot(normal, direction));
  return u_PlanetAlbedo * u_SunColor * nearness * nearness * phase * facing;
}
