// A tile of fine noise that all planets share: two fractals, and the slope of the first.

// Keeps the steepest slopes within a byte.
const float SLOPE_GAIN = 4.0;

void main() {
  vec2 sum = vec2(0.0);
  float strength = 0.36;
  for (float cells = 8.0; cells <= 256.0; cells *= 2.0) {
    // The shifts keep the grids of the octaves, and of the two fractals, from lining up.
    vec3 shift = hash(vec3(cells));
    sum += strength * vec2(tiledNoise(v_Uv + shift.xy, cells), tiledNoise(v_Uv + shift.yz, cells));
    strength *= 0.72;
  }
  o_Color = 0.5 + vec4(sum, SLOPE_GAIN * vec2(dFdx(sum.x), dFdy(sum.x)));
}
