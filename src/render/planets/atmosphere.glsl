// An atmosphere in closed form: light is scattered once, by air that thins out with height.
uniform float u_Air;
uniform vec3 u_AirColor;

// Ten times the Earth's, so that the rim shows from far away.
const float SCALE_HEIGHT = 0.011;

// The optical depth straight up, of the colour that is scattered most.
const float ZENITH_DEPTH = 0.16;

// The air above a point along a slant, against that above the ground: Chapman's function, roughly.
float column(float radius, float cosine) {
  const float GRAZING = sqrt(2.0 * SCALE_HEIGHT / PI);
  return exp((1.0 - max(radius, 1.0)) / SCALE_HEIGHT) / (max(cosine, 0.0) + GRAZING);
}

vec3 clearness(float air) {
  return exp(-ZENITH_DEPTH * u_Air * air * u_AirColor);
}

// Low in the sky, the sun has lost the air's own colour.
vec3 sunThroughAir(vec3 point) {
  float radius = length(point);
  return u_SunColor * clearness(0.6 * column(radius, dot(safeNormalize(point), u_ToSun)));
}

// The air that a ray crosses to reach `point`: the ground, or else the lowest place that it passes.
float airAlong(vec3 ray, vec3 point, bool isGround) {
  float range = length(u_Eye);
  float climb = dot(ray, u_Eye) / range;
  if (climb > 0.0) return column(range, climb);

  // A ray that just clears the limb crosses the air twice. Easing up to that hides the seam.
  float steepness = isGround ? -dot(ray, point) : 0.0;
  float whole = column(length(point), steepness) * (1.0 + exp(-9.0 * steepness));
  return max(whole - column(range, -climb), 0.0);
}

// The light that this air adds, and how much of what is behind it hides.
vec4 haze(float air, vec3 ray, vec3 point) {
  vec3 scattered = 1.0 - clearness(air);
  float daylight = smoothstep(-0.28, 0.35, dot(safeNormalize(point), u_ToSun));
  float towardSun = saturate(dot(ray, u_ToSun));
  float phase = 0.45 + 2.0 * pow(towardSun, 12.0);
  vec3 light = scattered * mix(u_AirColor, vec3(1.0), 0.3) * sunThroughAir(point);
  return vec4(light * daylight * phase, luminance(scattered));
}
