in vec2 v_Corner;
in vec3 v_Color;
in float v_IsGhost;

float rays(float radius) {
  float turn = radius > 0.0 ? atan(v_Corner.y, v_Corner.x) : 0.0;
  float blades = pow(abs(cos(3.0 * turn + 0.9)), 60.0 + 900.0 * radius);
  float needles = 0.5 + 0.5 * sin(23.0 * turn + 3.0 * sin(9.0 * turn)) * sin(37.0 * turn);
  float streak = exp(-140.0 * abs(v_Corner.y));
  float glow = 0.03 / (radius + 0.04);
  float fade = saturate(1.0 - radius);
  return fade * fade * (glow * (0.8 + 0.22 * needles + 1.1 * blades) + 0.3 * streak);
}

float ghost(float radius) {
  return (1.0 - smoothstep(0.8, 1.0, radius)) * (0.55 + 0.45 * radius * radius);
}

void main() {
  float radius = length(v_Corner);
  vec3 color = min(v_Color * (v_IsGhost > 0.5 ? ghost(radius) : rays(radius)), 1.0);
  // Covering a little of what is behind keeps the sum from clipping to a hard edge.
  o_Color = vec4(color, 0.8 * min(min(color.r, color.g), color.b));
}
