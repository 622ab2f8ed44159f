in vec2 a_Corner;
in vec4 a_From; // position, age
in vec3 a_FromTangent;
in vec4 a_To;
in vec3 a_ToTangent;
in vec3 a_Color;
in float a_Width;

out float v_Across;
out vec3 v_Color;

const float BRIGHTNESS = 1.1;
const float MIN_WIDTH_PIXELS = 3.0;
// A ribbon fades within this many of its widths of the camera, or it would fill the view.
const float NEAR_FADE_WIDTHS = 70.0;

void main() {
  vec4 point = a_Corner.x < 0.0 ? a_From : a_To;
  vec3 tangent = a_Corner.x < 0.0 ? a_FromTangent : a_ToTangent;
  float range = max(length(point.xyz), TINY);
  float life = max(1.0 - point.w, 0.0);

  vec3 across = cross(tangent, point.xyz / range);
  across /= max(length(across), 1e-6);
  float trueWidth = a_Width * (0.4 + 0.6 * life);
  float width = max(trueWidth, MIN_WIDTH_PIXELS * u_PixelAngle * range);
  float nearFade = smoothstep(0.15, 1.0, range / max(NEAR_FADE_WIDTHS * a_Width, TINY));

  v_Across = a_Corner.y;
  v_Color = a_Color * BRIGHTNESS * life * life * nearFade * sqrt(trueWidth / width);
  gl_Position = toClip(point.xyz + across * a_Corner.y * width / 2.0);
}
