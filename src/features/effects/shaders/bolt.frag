// A white-hot core in a coloured halo, thickest at the head (x = 1).
in vec2 v_Corner;
in vec3 v_Color;

const float HALO_BRIGHTNESS = 5.0;
const float CORE_BRIGHTNESS = 3.0;

void main() {
  float along = pow(abs(v_Corner.x), 4.0);
  float thickness = 0.8 + 0.2 * v_Corner.x;
  float inside = max(1.0 - length(vec2(along, v_Corner.y / thickness)), 0.0);
  vec3 halo = v_Color * inside * inside * HALO_BRIGHTNESS;
  float core = smoothstep(0.7, 0.95, inside) * CORE_BRIGHTNESS;
  o_Color = vec4((halo + core) * thickness, 0.0);
  writeDepth();
}
