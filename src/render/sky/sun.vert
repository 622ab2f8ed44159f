in vec2 a_Corner;

uniform float u_SunRadius;

out vec2 v_Offset; // In radii of the disc.
flat out float v_Reach;

void main() {
  vec3 other = abs(u_SunDirection.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
  vec3 across = normalize(cross(u_SunDirection, other));
  vec3 up = cross(across, u_SunDirection);
  float radius = tan(u_SunRadius);

  v_Reach = 3.0 + 0.4 / radius;
  v_Offset = a_Corner * v_Reach;
  gl_Position = directionToClip(u_SunDirection + radius * (v_Offset.x * across + v_Offset.y * up));
}
