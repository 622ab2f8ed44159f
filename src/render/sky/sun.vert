in vec2 a_Corner;

uniform float u_SunRadius;

out vec2 v_Offset; // In radii of the disc.
out float v_Extent;

void main() {
  float radius = max(tan(u_SunRadius), TINY);
  v_Extent = 3.0 + 0.4 / radius;
  v_Offset = a_Corner * v_Extent;
  gl_Position = directionToClip(u_SunDirection + radius * (axesAcross(u_SunDirection) * v_Offset));
}
