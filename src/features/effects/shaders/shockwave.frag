// A ring with a sharp front, which trails off towards the middle.
in vec2 v_Corner;
in vec3 v_Color;

void main() {
  float radius = length(v_Corner);
  float ring = pow(min(radius, 1.0), 14.0) * (1.0 - smoothstep(0.95, 1.0, radius));
  o_Color = vec4(v_Color * ring, 0.0);
  writeDepth();
}
