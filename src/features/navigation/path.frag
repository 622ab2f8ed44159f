in float v_Across;
in vec4 v_Color;

void main() {
  float cover = v_Color.a * saturate(2.0 * (1.0 - abs(v_Across)));
  o_Color = vec4(v_Color.rgb, 1.0) * cover;
  writeDepth();
}
