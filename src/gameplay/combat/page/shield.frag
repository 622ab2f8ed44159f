// A honeycomb that lights up at the hit, and then in a ring that spreads and fades.
in vec2 v_Corner;
in vec3 v_Color;
in float v_Age;

const float CELLS = 6.5; // From the middle to the edge.
const vec2 PITCH = vec2(1.0, 1.7320508);

// From 0 in the middle of a cell to 0.5 at its wall.
float cellDistance(vec2 point) {
  vec2 first = mod(point, PITCH) - PITCH / 2.0;
  vec2 second = mod(point + PITCH / 2.0, PITCH) - PITCH / 2.0;
  vec2 offset = abs(dot(first, first) < dot(second, second) ? first : second);
  return max(offset.x, dot(offset, PITCH / 2.0));
}

void main() {
  float radius = length(v_Corner);
  float life = saturate(1.0 - v_Age);
  float pixel = CELLS * length(fwidth(v_Corner));
  float wall = smoothstep(0.43 - pixel, 0.5, cellDistance(CELLS * v_Corner));
  // Cells that are finer than the pixels would shimmer.
  wall = mix(wall, 0.3, smoothstep(0.3, 0.9, pixel));

  float offFront = (radius - 0.9 * sqrt(v_Age)) / 0.2;
  float ring = exp(-offFront * offFront);
  float core = exp(-14.0 * radius * radius) * life * life;
  float glow = (0.1 + 1.5 * wall) * (ring + 0.25) + (1.0 + 3.0 * wall) * core;
  float fade = life * (1.0 - smoothstep(0.55, 1.0, radius));
  o_Color = vec4((1.1 * v_Color * glow + 0.6 * core * core) * fade, 0.0);
  writeDepth();
}
