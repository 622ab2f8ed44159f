// Paints the sky: glowing gas along the band of a galaxy, with lanes of dark dust in front.
uniform vec3 u_Offset;
uniform vec3 u_Color;
uniform vec3 u_Accent;
uniform float u_Brightness;
uniform vec3 u_Pole;

const vec3 EMPTY_SPACE = vec3(0.0035, 0.0045, 0.0085);
const vec3 STAR_HAZE = vec3(0.9, 0.82, 0.78);

// Dust takes out blue first, so its thin edges turn brown.
const vec3 DUST_EXTINCTION = vec3(2.5, 2.8, 2.9);

void main() {
  vec3 direction = faceDirection();
  vec3 bend = swirl(1.7 * direction + u_Offset);
  vec3 place = direction + 0.11 * bend;

  float latitude = dot(place, u_Pole);
  float band = exp(-9.0 * latitude * latitude);
  float billows = fractal(2.4 * place + u_Offset.yzx, 6, 0.58);
  float filaments = ridges(3.2 * place + 0.5 * billows + u_Offset.zxy, 5);
  float grit = fractal(4.5 * place + u_Offset.xzy, 5, 0.62);

  float gas = saturate(0.14 + 0.44 * band + 0.65 * billows);
  float knots = saturate(gas * (0.85 + 0.8 * bend.x) - 0.22);
  vec3 light = 0.42 * u_Color * gas * gas * (0.25 + 1.4 * filaments * filaments) * (1.0 - knots);
  light += u_Accent * knots * knots * (0.05 + 1.15 * pow(filaments, 4.0)) * (1.0 - 0.9 * grit);
  light += STAR_HAZE * (0.011 * band * band * (1.0 + grit) + 1.3 * pow(knots * filaments, 4.0));

  float lane = exp(-40.0 * latitude * latitude);
  float dust = smoothstep(0.0, 0.55, grit - 0.35 * billows + 0.26 * lane - 0.06);
  vec3 clearness = exp(-DUST_EXTINCTION * dust);

  light = u_Brightness * (light * clearness + EMPTY_SPACE);
  o_Color = vec4(sqrt(max(light, 0.0) / SKY_RANGE), mix(1.0, clearness.r, band));
}
