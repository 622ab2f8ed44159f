// A tile of fine noise that all planets share: two fractals, and the slope of the first.
const int OCTAVES = 6;
const float COARSEST_CELLS = 8.0;

// Keeps the steepest slopes within a byte.
const float SLOPE_GAIN = 4.0;

float cornerOf(vec2 cell, vec2 corner, vec2 offset, float cells, float layer) {
  return dot(hash(vec3(mod(cell + corner, cells), layer + cells)).xy - 0.5, offset - corner);
}

// Gradient noise that repeats after `cells`.
float tiledNoise(float cells, float layer) {
  vec2 place = (v_Uv + hash(vec3(cells, layer, 0.0)).xy) * cells;
  vec2 cell = floor(place);
  vec2 offset = place - cell;
  vec2 ease = offset * offset * (3.0 - 2.0 * offset);
  float low = mix(cornerOf(cell, vec2(0, 0), offset, cells, layer), cornerOf(cell, vec2(1, 0), offset, cells, layer), ease.x);
  float high = mix(cornerOf(cell, vec2(0, 1), offset, cells, layer), cornerOf(cell, vec2(1, 1), offset, cells, layer), ease.x);
  return mix(low, high, ease.y);
}

void main() {
  vec2 sum = vec2(0.0);
  float strength = 0.75;
  for (int octave = 0; octave < OCTAVES; octave++) {
    float cells = COARSEST_CELLS * float(1 << octave);
    sum += strength * vec2(tiledNoise(cells, 1.0), tiledNoise(cells, 2.0));
    strength *= 0.68;
  }
  o_Color = 0.5 + vec4(sum, SLOPE_GAIN * vec2(dFdx(sum.x), dFdy(sum.x)));
}
