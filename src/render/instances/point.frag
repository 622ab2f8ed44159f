in vec4 v_Color;

void main() {
  vec2 offset = 2.0 * gl_PointCoord - 1.0;
  float falloff = saturate(1.0 - dot(offset, offset));
  o_Color = v_Color * falloff * falloff;
  writeDepth();
}
