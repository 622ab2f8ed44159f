// A strip along a line, with its flat side to the camera.
in vec2 a_Corner;
in vec4 a_Near; // position, metres from the start of the line
in vec4 a_Far;
in vec3 a_Across;
in vec2 a_Size; // length, width
in vec4 a_Color; // colour, brightness

out vec3 v_Position;
out vec3 v_Across;
out vec4 v_Place; // metres along and across, half the strip's width, half the line's
out float v_Length;
out vec4 v_Color;

#ifdef SOLID
const float STRIP_WIDTHS = 1.0;
const float MIN_WIDTH_PIXELS = 2.0;
#else
const float STRIP_WIDTHS = 3.0; // Room for the halo.
const float MIN_WIDTH_PIXELS = 6.0;
#endif

void main() {
  vec4 point = a_Corner.x < 0.0 ? a_Near : a_Far;
  float halfWidth = STRIP_WIDTHS * a_Size.y / 2.0;
  float halfStrip = max(halfWidth, MIN_WIDTH_PIXELS * u_PixelAngle * length(point.xyz) / 2.0);

  v_Position = point.xyz + a_Across * a_Corner.y * halfStrip;
  v_Across = a_Across;
  v_Place = vec4(point.w, a_Corner.y * halfStrip, halfStrip, halfWidth);
  v_Length = a_Size.x;
  v_Color = a_Color;
  gl_Position = toClip(v_Position);
}
