in float v_Across;
in vec3 v_Color;

void main() {
  float inside = max(1.0 - abs(v_Across), 0.0);
  o_Color = vec4(v_Color * inside * inside, 0.0);
  writeDepth();
}
