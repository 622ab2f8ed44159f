// A card that covers the planet and its air. The fragment shader traces the sphere itself, so its
// edge is round at any size.
in vec2 a_Corner;
out vec3 v_Ray; // In world axes.

void main() {
  float range = length(u_Eye);
  if (range < 1.2 * TOP_OF_AIR) {
    v_Ray = rayThrough(a_Corner);
  } else {
    vec3 toward = rotate(-u_Eye / range, u_Rotation);
    float slope = TOP_OF_AIR / sqrt(range * range - TOP_OF_AIR * TOP_OF_AIR) + u_PixelAngle;
    v_Ray = toward + slope * (axesAcross(toward) * a_Corner);
  }
  gl_Position = directionToClip(v_Ray);
}
