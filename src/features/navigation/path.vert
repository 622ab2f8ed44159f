// One piece of a line that has the same width in pixels however far away it is.
in vec2 a_Corner;
in vec4 a_From; // position, opacity
in vec4 a_To;
in vec3 a_Color;

out float v_Across;
out vec4 v_Color;

// As a share of the screen's height, and at least this many pixels.
const float WIDTH = 0.004;
const float MIN_PIXELS = 2.5;

void main() {
  vec4 point = a_Corner.x < 0.0 ? a_From : a_To;
  vec3 across = safeNormalize(cross(safeNormalize(a_To.xyz - a_From.xyz), safeNormalize(point.xyz)));
  float width = max(WIDTH * u_Viewport.y, MIN_PIXELS) * u_PixelAngle * length(point.xyz);

  v_Across = a_Corner.y;
  v_Color = vec4(inverseToneMap(a_Color), point.w);
  gl_Position = toClip(point.xyz + across * a_Corner.y * width / 2.0);
}
