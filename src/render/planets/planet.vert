// A card that covers the planet and its air. The fragment shader traces the sphere itself, so its
// edge is round at any size.
in vec2 a_Corner;
out vec3 v_Ray; // In world axes.

void main() {
  float range = length(u_Eye);
  if (range < 1.2 * TOP_OF_AIR) {
    vec2 slope = 0.5 * u_PixelAngle * u_Viewport * a_Corner;
    v_Ray = u_CameraForward + slope.x * u_CameraRight + slope.y * u_CameraUp;
  } else {
    vec3 toward = rotate(-u_Eye / range, u_Rotation);
    vec3 other = abs(toward.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 across = normalize(cross(toward, other));
    float slope = TOP_OF_AIR / sqrt(range * range - TOP_OF_AIR * TOP_OF_AIR) + u_PixelAngle;
    v_Ray = toward + slope * (a_Corner.x * across + a_Corner.y * cross(across, toward));
  }
  gl_Position = directionToClip(v_Ray);
}
