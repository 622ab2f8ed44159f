// Lights the terrain of a planet, and the clouds over it.
uniform samplerCube u_Fields; // Height, a second tone, cloud, and a mark such as towns or craters.
uniform float u_Clouds;

const vec3 CLOUD = vec3(0.74, 0.81, 0.95);
const vec3 TOWN_LIGHT = vec3(1.0, 0.5, 0.16);
const vec3 NIGHT_LIGHT = vec3(0.007, 0.011, 0.022);

// How far towards the sun the second look at the fields is taken: about a texel.
const float SUNWARD_STEP = 0.006;

// Tiles of detail to a radius: the layer that always shows, then the first and the last of those
// that fade in as the eye comes closer.
const float BASE_SCALE = 1.1;
const float CLOSE_SCALE = 13.0;
const float CLOSEST_SCALE = 3000.0;

vec3 tileAt(vec2 place, vec2 sunward) {
  vec4 texel = texture(u_Detail, place) - 0.5;
  return vec3(texel.rg, dot(texel.ba, sunward));
}

// The tile is laid on from three sides.
vec3 layerAt(vec3 point, vec3 place, vec3 sunward) {
  mat3 sides = mat3(
    tileAt(place.yz, sunward.yz),
    tileAt(place.zx, sunward.zx),
    tileAt(place.xy, sunward.xy)
  );
  return sides * normalize(point * point * point * point);
}

// Two fine noises, and the slope of the first towards the sun.
vec3 detailAt(vec3 point, vec4 fields, vec3 sunward) {
  // The fields bend it, which hides that it repeats and draws it out into wisps.
  vec3 detail = layerAt(point, BASE_SCALE * (point + 0.05 * fields.bgb), sunward);
  float finest = CLOSE_SCALE / max(u_EyeClearance, TINY);
  for (float scale = CLOSE_SCALE; scale < min(finest, CLOSEST_SCALE); scale *= 15.0) {
    detail += 0.6 * (1.0 - scale / finest) * layerAt(point, scale * point, sunward);
  }
  return detail;
}

float cloudCover(float field, float detail) {
  float excess = max(field + 0.75 * detail + 1.1 * (u_Clouds - 0.43), 0.0);
  return u_Clouds > 0.0 ? 1.0 - exp(-6.5 * excess * excess) : 0.0;
}

float ringShadow(vec3 point, float blur) {
  // Only the side that is across the rings from the sun is shaded, and none if they are edge on.
  if (u_Rings.y <= u_Rings.x || point.y * u_ToSun.y > -TINY) return 1.0;
  float travel = -point.y / u_ToSun.y;
  return 1.0 - ringsAt(length(point + travel * u_ToSun), 0.008 + blur / abs(u_ToSun.y)).x;
}

float glint(vec3 point, vec3 ray) {
  float alignment = saturate(dot(point, safeNormalize(u_ToSun - ray)));
  return 0.2 * pow(alignment, 140.0) + 0.05 * pow(alignment, 16.0);
}

// `slope` rises towards the sun.
vec3 terrainLight(vec3 color, vec3 traits, vec3 point, vec3 ray, vec3 sun, float slope) {
  float relief = traits.x;
  float gloss = traits.y;
  float towns = traits.z;
  float sunHeight = dot(point, u_ToSun);
  float lit = saturate(sunHeight - relief * slope) * smoothstep(-0.08, 0.05, sunHeight);
  float night = 1.0 - smoothstep(-0.15, 0.03, sunHeight);
  vec3 byDay = (color + gloss * glint(point, ray)) * sun * lit;
  return byDay + color * NIGHT_LIGHT + TOWN_LIGHT * towns * night;
}

// The light that leaves a point of the ground along a ray. `blur` is the width of a pixel there.
vec3 groundLight(vec3 point, vec3 ray, float blur, float sunshine) {
  float sunHeight = dot(point, u_ToSun);
  // Nearly a unit vector, so that slopes show under a high sun too.
  vec3 sunward = (u_ToSun - sunHeight * point) * inversesqrt(1.1 - sunHeight * sunHeight);
  vec4 fields = texture(u_Fields, point);
  vec4 nearerSun = texture(u_Fields, point + SUNWARD_STEP * sunward);
  vec3 detail = detailAt(point, fields, sunward);
  vec3 sun = sunThroughAir(point) * ringShadow(point, blur) * sunshine;

  float slope = 0.05 * (nearerSun.r - fields.r) / SUNWARD_STEP + 0.5 * detail.z;
  vec3 sunBelowClouds = sun * (1.0 - 0.7 * cloudCover(nearerSun.b, detail.y));
  vec3 traits;
  vec3 color = terrainAt(point, fields, detail, traits);
  vec3 below = terrainLight(color, traits, point, ray, sunBelowClouds, slope);

  float billows = 1.0 + 2.5 * (fields.b - nearerSun.b) + 0.4 * detail.y - 0.7 * detail.z;
  vec3 cloud = CLOUD * (sun * saturate(0.95 * sunHeight + 0.04) * billows + NIGHT_LIGHT);
  return mix(below, cloud, cloudCover(fields.b, detail.y));
}

in vec3 v_Ray;

// Air with no ground behind it must hide nothing that is drawn later.
const float FAR_AWAY = 1.5e13;
const float SHADE = 0.1;

void main() {
  vec3 worldRay = normalize(v_Ray);
  vec3 ray = unrotate(worldRay, u_Rotation);
  float toLowest = max(-dot(u_Eye, ray), 0.0);
  vec3 lowest = u_Eye + toLowest * ray;
  float miss = length(lowest);
  float cover = toLowest > 0.0 ? saturate((1.0 - miss) / (fwidth(miss) + 1e-7) + 0.5) : 0.0;

  // A ray that misses takes the point of the limb beneath it, which keeps the derivatives smooth.
  float halfChord = sqrt(max(1.0 - miss * miss, 0.0));
  vec3 point = normalize(lowest - halfChord * ray);
  // The same as toLowest − halfChord, without losing every digit just above the ground.
  float travel = u_EyeClearance / max(toLowest + halfChord, TINY);

  o_Color = cover < 1.0 ? haze(airAlong(ray, lowest, false), ray, lowest) : vec4(0.0);
  // The margin keeps the neighbours of every covered pixel in step with it.
  if (miss < 1.0 + 3.0 * toLowest * u_PixelAngle) {
    float air = airAlong(ray, point, true);
    // A ship's shadow shows its height. Light from the ground round it keeps it from being black.
    float sunshine = mix(SHADE, 1.0, unshadowed(travel * u_Radius * worldRay, rotate(point, u_Rotation)));
    vec3 light = groundLight(point, ray, travel * u_PixelAngle, sunshine) * clearness(air);
    o_Color = mix(o_Color, vec4(light + haze(air, ray, point).rgb, 1.0), cover);
  }
  writeDepthAt(cover > 0.5 ? travel * u_Radius * dot(worldRay, u_CameraForward) : FAR_AWAY);
}
