in vec3 a_Direction;
in vec3 a_Color;
in float a_Brightness;

out vec3 v_Light;
out float v_Reach; // To the edge of the point, in widths of the star's core.

// A core is a pixel wide on a picture this high or lower, and grows with a higher one.
const float BASE_HEIGHT = 900.0;

void main() {
  float clearness = textureLod(u_Sky, a_Direction, 0.0).a;
  v_Light = a_Color * a_Brightness * clearness;
  v_Reach = 1.5 + 4.0 * sqrt(max(a_Brightness - 0.4, 0.0));
  gl_PointSize = 2.0 * v_Reach * max(1.0, u_Viewport.y / BASE_HEIGHT);
  gl_Position = directionToClip(a_Direction);
}
