// Bakes a repeating tile of cracked, pitted rock: its slope in red and green, its shade in blue.
const float TEXEL = 1.0 / 512.0;

// A bowl with a raised rim in about half of the cells.
float pits(vec2 place, float cells) {
  vec2 cell = floor(place * cells);
  vec3 random = hash(vec3(mod(cell, cells), -cells));
  if (random.z < 0.55) return 0.0;
  float radius = 0.3 * random.z * random.z;
  vec2 middle = 0.5 + (random.xy - 0.5) * (1.0 - 3.2 * radius);
  float range = distance(place * cells - cell, middle) / radius;
  float rim = max(1.6 - range, 0.0);
  return min(range * range - 0.8, 0.55 * rim * rim) * radius / cells;
}

float heightAt(vec2 place) {
  float height = 0.0;
  for (float cells = 3.0; cells < 100.0; cells *= 2.0) {
    // Folding the noise at zero gives sharp crests.
    height += 0.2 * (0.2 - abs(tiledNoise(place, cells))) / cells;
  }
  return height + 0.5 * (pits(place, 4.0) + pits(place, 9.0) + pits(place, 21.0));
}

void main() {
  float height = heightAt(v_Uv);
  vec2 ahead = vec2(heightAt(v_Uv + vec2(TEXEL, 0.0)), heightAt(v_Uv + vec2(0.0, TEXEL)));
  vec2 slope = (ahead - height) / TEXEL;
  float shade = 0.5 + 11.0 * height + 0.2 * tiledNoise(v_Uv, 64.0);
  o_Color = vec4(0.5 + 0.35 * slope, shade, 1.0);
}
