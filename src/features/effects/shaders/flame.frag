// A plume from the nozzle (x = -1) to its tip (x = 1), with a white core and shock diamonds.
in vec2 v_Corner;
in vec3 v_Color;

const float DIAMONDS = 5.0;

void main() {
  float along = 0.5 + 0.5 * v_Corner.x;
  // Two waves of unrelated speeds run down the flame, which the eye takes for turbulence.
  float flicker = sin(17.0 * along - 71.0 * u_Time) + sin(7.0 * along - 43.0 * u_Time);
  float width = sqrt(smoothstep(0.0, 0.12, along)) * (1.0 - along * along) * (0.92 + 0.04 * flicker);
  float inside = max(width - abs(v_Corner.y), 0.0);

  float fade = (1.0 - along) * (1.0 - along);
  float diamonds = 0.75 + 0.25 * cos(2.0 * PI * DIAMONDS * along);
  float core = smoothstep(0.4, 0.9, inside * diamonds) * length(v_Color);
  vec3 light = v_Color * inside * diamonds * (5.0 + 0.4 * flicker) + 3.0 * core;
  o_Color = vec4(light * fade, 0.0);
  writeDepth();
}
