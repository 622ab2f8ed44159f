in vec3 v_Point;

const vec3 ICE = vec3(0.62, 0.62, 0.64);

// Nearer than this they thin away, so that a ship flies through haze and not through a sheet.
const float FADE_DISTANCE = 0.25;

void main() {
  float radius = length(v_Point);
  float blur = fwidth(radius);
  if (radius < u_Rings.x || radius > u_Rings.y) discard;
  vec2 rings = ringsAt(radius, blur);

  float behind = max(-dot(v_Point, u_ToSun), 0.0);
  float daylight = smoothstep(0.98, 1.02, length(v_Point + behind * u_ToSun));
  // From the far side, only the light that gets through is seen.
  float side = u_Eye.y * u_ToSun.y > 0.0 ? 1.0 : 0.9 - 0.65 * rings.x;
  vec3 color = mix(0.4 * (u_Color + u_Accent) * ICE, mix(ICE, u_Accent, 0.4), rings.y);
  vec3 light = color * (u_SunColor * daylight * side * (0.26 + 0.26 * abs(u_ToSun.y)) + 0.015);

  o_Color = vec4(light, 1.0) * rings.x * smoothstep(0.0, FADE_DISTANCE, distance(v_Point, u_Eye));
  writeDepth();
}
