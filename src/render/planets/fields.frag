// Paints the broad fields of a planet, which terrain.glsl turns into colours.
uniform vec3 u_Offset;

// Winds a point round a storm, the more the nearer it is.
vec3 stir(vec3 point, vec3 storm, float size, float turns) {
  vec3 offset = (point - storm) / size;
  float halfAngle = PI * turns * exp(-dot(offset, offset));
  return rotate(point, vec4(storm * sin(halfAngle), cos(halfAngle)));
}

vec3 stormAt(int index) {
  return safeNormalize((hash(floor(u_Offset) + float(index)) - 0.5) * vec3(1.0, 0.7, 1.0));
}

float clouds(vec3 point) {
  for (int index = 0; index < 7; index++) {
    vec3 storm = stormAt(index);
    point = stir(point, storm, 0.2, 0.45 * sign(storm.y));
  }
  // Winds draw weather out along the lines of latitude.
  vec3 place = point * vec3(2.2, 4.2, 2.2) + u_Offset.zyx;
  return fractal(place + 0.22 * swirl(1.3 * place), 5, 0.62);
}

#ifdef OCEAN
vec4 fieldsAt(vec3 point) {
  vec3 bend = swirl(1.6 * point + u_Offset);
  float continents = fractal(1.15 * point + 0.16 * bend + u_Offset.yzx, 6, 0.56) - 0.05;
  float mountains = ridges(5.0 * point + u_Offset, 4);
  float inland = smoothstep(0.0, 0.25, continents);
  float height = continents + inland * mountains * mountains * (0.3 + 0.3 * bend.x);
  // Deserts lie in two belts, either side of the equator, and far from the sea.
  float wetness = 0.3 * bend.y + 0.14 * cos(7.5 * point.y) - 0.5 * continents + 0.1;
  return vec4(height, wetness, clouds(point), 0.25 + 0.4 * bend.z);
}
#endif

#ifdef ROCKY
// The height of a bowl with a raised rim, and the pale rock thrown out round it. One to a cell.
vec2 crater(vec3 place) {
  vec3 chance = hash(floor(place));
  float size = mix(0.08, 0.27, chance.x * chance.x);
  vec3 center = 0.5 + (hash(floor(place) + 71.0) - 0.5) * (1.0 - 3.6 * size);
  float radius = distance(fract(place), center) / size;
  float rim = 1.0 - smoothstep(0.85, 1.8, radius);
  float bowl = 1.0 - smoothstep(0.45, 1.0, radius);
  return vec2(size * (0.4 * rim * rim - bowl), chance.y * (rim - 1.2 * bowl));
}

vec4 fieldsAt(vec3 point) {
  vec3 bend = swirl(1.4 * point + u_Offset);
  float plains = fractal(1.3 * point + 0.2 * bend + u_Offset.yzx, 6, 0.6);
  float mountains = ridges(3.0 * point + 0.15 * bend + u_Offset, 4);
  float height = 0.3 * plains + 0.22 * mountains * smoothstep(-0.2, 0.3, plains) - 0.08;

  vec2 craters = vec2(0.0);
  vec3 place = 2.2 * point + 0.02 * plains;
  for (int layer = 0; layer < 8; layer++) {
    craters += crater(place + u_Offset) * vec2(2.2 / length(place), 0.6);
    place = 0.66 * NEXT_OCTAVE * place;
  }
  return vec4(height + craters.x, plains, clouds(point), craters.y);
}
#endif

#ifdef GAS
vec4 fieldsAt(vec3 point) {
  float spot = 0.0;
  for (int index = 0; index < 9; index++) {
    vec3 storm = stormAt(index);
    float size = index < 2 ? 0.13 : 0.05;
    // Storms are ovals, wider than they are high.
    vec3 offset = (point - storm) * vec3(1.0, 1.7, 1.0) / size;
    if (index < 2) spot += 0.8 * (1.0 - smoothstep(0.3, 0.9, length(offset)));
    point = stir(point, storm, size, 0.55);
  }
  vec3 place = point * vec3(4.0, 9.0, 4.0) + u_Offset;
  float shear = 0.55 + 0.45 * noise(vec3(0.0, 5.0 * point.y, 0.0) + u_Offset);
  float eddies = fractal(place + 0.35 * swirl(1.4 * place), 5, 0.55);
  return vec4(point.y + 0.075 * shear * shear * eddies, eddies, eddies, spot);
}
#endif

void main() {
  o_Color = fieldsAt(faceDirection());
}
