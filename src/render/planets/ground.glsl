// Colours a planet from its baked fields. Coasts and cloud edges are cut here, with fine noise
// added first, so they stay sharp however far the fields are magnified.
uniform samplerCube u_Fields; // Height, a second tone, cloud, and towns.
uniform float u_Clouds;

const vec3 SAND = vec3(0.34, 0.25, 0.14);
const vec3 ROCK = vec3(0.17, 0.13, 0.1);
const vec3 SNOW = vec3(0.62, 0.66, 0.7);
const vec3 CLOUD = vec3(0.74, 0.81, 0.95);
const vec3 TOWN_LIGHT = vec3(1.0, 0.5, 0.16);
const vec3 NIGHT_LIGHT = vec3(0.007, 0.011, 0.022);

// How far towards the sun the second look at the fields is taken: about a texel.
const float SUNWARD_STEP = 0.006;

// Tiles to a radius, of the first and last layer of detail that fade in as the eye comes closer.
const float CLOSE_SCALE = 13.0;
const float CLOSEST_SCALE = 3000.0;

struct Ground {
  vec3 color;
  float relief; // How much slopes show.
  float gloss;
  float towns;
};

vec3 tileAt(vec2 place, vec2 toSun) {
  vec4 texel = texture(u_Detail, place) - 0.5;
  return vec3(texel.rg, dot(texel.ba, toSun));
}

// Two fine noises, and the slope of the first towards the sun. The tile is laid on from three sides.
vec3 detailAt(vec3 point, vec3 bend, vec3 sunward, float scale) {
  vec3 weights = point * point * point * point;
  vec3 place = scale * (point + bend);
  mat3 sides = mat3(tileAt(place.yz, sunward.yz), tileAt(place.zx, sunward.zx), tileAt(place.xy, sunward.xy));
  return sides * normalize(weights);
}

#ifdef OCEAN
Ground groundOf(vec3 point, vec4 fields, vec3 detail) {
  float height = fields.r + 0.16 * detail.x;
  float wetness = fields.g + 0.7 * detail.y;
  float land = saturate(height / (fwidth(height) + 1e-4) + 0.5);
  float ice = smoothstep(0.9, 0.92, abs(point.y) + 0.22 * height + 0.1 * wetness);

  vec3 shallows = u_Color.rbb * vec3(1.5, 0.75, 0.95);
  vec3 sea = mix(u_Color * (0.75 + 0.7 * max(height, -0.5)), shallows, 0.6 * exp(45.0 * min(height, 0.0)));
  vec3 soil = mix(SAND, u_Accent, smoothstep(-0.3, 0.02, wetness));
  soil *= 0.9 - 0.5 * smoothstep(0.0, 0.3, wetness) + 1.2 * detail.x;
  soil = mix(soil, ROCK, smoothstep(0.2, 0.42, height));
  soil = mix(soil, SNOW, smoothstep(0.55, 0.7, height + 0.2 * detail.x));

  float towns = smoothstep(0.0, 0.5, fields.a - 1.5 * height) * pow(saturate(5.0 * detail.y + 3.0 * abs(detail.z)), 3.0);
  float relief = land * (0.3 + 1.1 * saturate(height));
  return Ground(mix(mix(sea, soil, land), SNOW, ice), relief, (1.0 - land) * (1.0 - ice), towns * land * (1.0 - ice));
}
#endif

#ifdef ROCKY
Ground groundOf(vec3 point, vec4 fields, vec3 detail) {
  float tone = smoothstep(-0.45, 0.4, fields.g + 0.5 * fields.r + 0.6 * detail.y);
  vec3 color = mix(u_Color, u_Accent, tone) * (0.75 + 1.1 * detail.x + 0.6 * fields.a);
  return Ground(color, 1.0, 0.0, 0.0);
}
#endif

#ifdef GAS
Ground groundOf(vec3 point, vec4 fields, vec3 detail) {
  // The bands are looked up here, by a stirred latitude, so their edges are as fine as the screen.
  float latitude = fields.r + 0.02 * detail.x;
  vec2 bands = texture(u_Detail, vec2(0.42 * latitude, u_RingSeed)).rg;
  vec3 color = mix(u_Color, u_Accent, smoothstep(0.32, 0.66, bands.r + 0.2 * fields.g));
  color *= 0.45 + 0.5 * bands.g + 0.2 * detail.y;
  color = mix(color, u_Color * (0.7 + bands.g) * vec3(0.9, 0.6, 0.5), fields.a);
  color = mix(color, luminance(color) * vec3(0.6, 0.7, 0.85), smoothstep(0.7, 1.0, abs(latitude)));
  return Ground(color, 0.0, 0.0, 0.0);
}
#endif

float cloudOf(float field, float detail) {
  float excess = max(field + 0.75 * detail + 1.1 * (u_Clouds - 0.43), 0.0);
  return u_Clouds > 0.0 ? 1.0 - exp(-6.5 * excess * excess) : 0.0;
}

float ringShadow(vec3 point, float blur) {
  float travel = -point.y / u_ToSun.y;
  if (u_Rings.y <= u_Rings.x || !(travel > 0.0)) return 1.0;
  return 1.0 - ringsAt(length(point + travel * u_ToSun), 0.008 + blur / abs(u_ToSun.y)).x;
}

float glint(vec3 point, vec3 ray) {
  float alignment = saturate(dot(point, normalize(u_ToSun - ray)));
  return 0.2 * pow(alignment, 140.0) + 0.05 * pow(alignment, 16.0);
}

// The light that leaves a point of the ground along a ray. `blur` is the width of a pixel there.
vec3 groundLight(vec3 point, vec3 ray, float blur) {
  float sunHeight = dot(point, u_ToSun);
  // Nearly a unit vector, so that slopes show under a high sun too.
  vec3 sunward = (u_ToSun - sunHeight * point) * inversesqrt(1.1 - sunHeight * sunHeight);
  vec4 fields = texture(u_Fields, point);
  vec4 nearerSun = texture(u_Fields, point + SUNWARD_STEP * sunward);
  // The fields bend the detail, which hides that it repeats and draws it out into wisps.
  vec3 bend = 0.05 * fields.bgb;
  vec3 detail = detailAt(point, bend, sunward, 1.1);
  float finest = CLOSE_SCALE / u_EyeClearance;
  for (float scale = CLOSE_SCALE; scale < min(finest, CLOSEST_SCALE); scale *= 15.0) {
    detail += 0.6 * (1.0 - scale / finest) * detailAt(point, vec3(0.0), sunward, scale);
  }

  Ground ground = groundOf(point, fields, detail);
  float slope = 0.05 * (nearerSun.r - fields.r) / SUNWARD_STEP + 0.5 * detail.z;
  float lit = saturate(sunHeight - ground.relief * slope) * smoothstep(-0.08, 0.05, sunHeight);
  float cloud = cloudOf(fields.b, detail.y);
  float cloudShade = cloudOf(nearerSun.b, detail.y);
  vec3 sun = sunThroughAir(point) * ringShadow(point, blur);

  vec3 light = (ground.color + ground.gloss * glint(point, ray)) * sun * lit * (1.0 - 0.7 * cloudShade);
  light += ground.color * NIGHT_LIGHT + TOWN_LIGHT * ground.towns * (1.0 - smoothstep(-0.15, 0.03, sunHeight));
  float cloudLit = saturate(0.95 * sunHeight + 0.04) * (1.0 + 2.5 * (fields.b - nearerSun.b) + 0.4 * detail.y - 0.7 * detail.z);
  return mix(light, CLOUD * (sun * cloudLit + NIGHT_LIGHT), cloud);
}
