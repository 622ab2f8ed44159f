in vec2 a_Corner;
in vec4 a_Place; // centre, height
in vec3 a_Up;
in vec4 a_Color; // colour, brightness
in float a_Opacity;
in vec2 a_Flags; // isCylindrical, isFlat
in vec3 a_Sheet; // frame, columns, rows

uniform vec2 u_SheetPixels;

out vec4 v_Uvs; // in this frame, and in the next
out float v_NextShare;
out vec4 v_Color;

vec2 placeInSheet(float frame) {
  vec2 grid = a_Sheet.yz;
  float row = floor((frame + 0.5) / grid.x);
  vec2 middle = (vec2(frame - row * grid.x, row) + 0.5) / grid;
  // Stopping half a pixel short keeps the neighbouring frames from bleeding in.
  return middle + vec2(a_Corner.x, -a_Corner.y) * (0.5 / grid - 0.5 / u_SheetPixels);
}

void main() {
  bvec2 flags = bvec2(a_Flags);
  vec3 toCamera = flags.y ? -u_CameraForward : -safeNormalize(a_Place.xyz);
  vec3 right = safeNormalize(cross(a_Up, toCamera));
  vec3 up = flags.x ? a_Up : cross(toCamera, right);

  vec2 framePixels = u_SheetPixels / a_Sheet.yz;
  vec2 offset = a_Corner * vec2(framePixels.x / framePixels.y, 1.0) * a_Place.w / 2.0;
  gl_Position = toClip(a_Place.xyz + offset.x * right + offset.y * up);

  float frame = floor(a_Sheet.x);
  v_Uvs = vec4(placeInSheet(frame), placeInSheet(frame + 1.0));
  v_NextShare = a_Sheet.x - frame;
  v_Color = a_Opacity * vec4(toLinear(a_Color.rgb) * min(a_Color.a, MAX_LIGHT), 1.0);
}
