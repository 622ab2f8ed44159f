in vec3 a_Direction;
in vec3 a_Color;
in float a_Brightness;

out vec3 v_Light;
out float v_Extent; // To the edge of the point, in widths of the star's core.

// At this height a core is a pixel wide. It grows on a taller target, and dims on a shorter one.
const float BASE_HEIGHT = 720.0;

void main() {
  float clearness = textureLod(u_Sky, a_Direction, 0.0).a;
  float scale = u_Viewport.y / BASE_HEIGHT;
  float brightness = a_Brightness * min(scale * scale, 1.0);
  v_Light = a_Color * brightness * clearness;
  v_Extent = 1.5 + 4.0 * sqrt(max(brightness - 0.4, 0.0));
  gl_PointSize = 2.0 * v_Extent * max(scale, 1.0);
  gl_Position = directionToClip(a_Direction);
}
