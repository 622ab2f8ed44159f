uniform float u_Strength;

in vec3 v_Position;
in vec3 v_Normal;

const vec3 GLOW = vec3(0.15, 0.7, 1.0);

// Brightest where the hull turns away, so that it reads as an outline and hides nothing.
void main() {
  float rim = 1.0 - abs(dot(safeNormalize(v_Normal), safeNormalize(v_Position)));
  o_Color = vec4(GLOW * u_Strength * (0.05 + 0.5 * rim * rim), 0.0);
  writeDepth();
}
