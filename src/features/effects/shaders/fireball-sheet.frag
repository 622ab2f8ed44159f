// Bakes a sprite sheet of a ball of fire that billows, cools to smoke and thins away.
uniform float u_Grid;

// From 0 in the creases to about 1 on the bulges.
float billows(vec3 place) {
  float sum = 0.0;
  for (float frequency = 1.0; frequency < 20.0; frequency *= 2.0) {
    sum += abs(noise(place * frequency + 7.3)) / frequency;
  }
  return 1.45 * sum;
}

// As things get hotter, red comes in first, then green, then blue.
vec3 glowAt(float heat) {
  return vec3(1.1, 0.55, 0.25) * pow(vec3(max(heat, 0.0)), vec3(1.0, 1.7, 3.0));
}

void main() {
  vec2 cell = floor(v_Uv * u_Grid);
  float age = (cell.y * u_Grid + cell.x) / (u_Grid * u_Grid - 1.0);
  vec2 offset = 2.0 * fract(v_Uv * u_Grid) - 1.0;
  float radius = min(length(offset), 1.0);

  // The pattern lies on a dome, so the ball looks round, and swells, so the fire rolls outwards.
  float dome = sqrt(1.0 - radius * radius);
  float bulge = billows(vec3(offset * (1.25 - 0.4 * age), 0.5 * dome + 0.45 * age));
  float depth = 0.6 + 0.32 * bulge - radius;

  // A crust of soot forms on the bulges first, and the fire shows through the creases.
  float crust = (bulge - 0.45) * (0.75 + 0.3 * age) + 0.38 * age;
  float heat = (0.55 + 0.8 * depth) * (1.0 - 0.6 * age) - crust;
  float smoke = 0.015 + 0.045 * bulge;

  float edge = saturate(min(4.5 * depth, 8.0 * (1.0 - radius)));
  float thinning = saturate((1.0 - age) * (1.1 + 1.2 * bulge));
  o_Color = vec4(smoke + glowAt(heat), edge * thinning);
}
