in vec2 v_Corner;
in vec3 v_Color;

void main() {
  float inside = max(1.0 - length(v_Corner), 0.0);
  float falloff = inside * inside * (0.4 + 0.6 * inside * inside);
  o_Color = vec4(v_Color * falloff, 0.0);
  writeDepth();
}
