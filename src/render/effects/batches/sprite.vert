in vec2 a_Corner;
in vec3 a_Center;
in vec3 a_Normal;
in vec3 a_Up;
in vec3 a_Color;
in vec3 a_Look; // height, opacity, cover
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
  vec2 framePixels = u_SheetPixels / a_Sheet.yz;
  vec2 offset = a_Corner * vec2(framePixels.x / framePixels.y, 1.0) * a_Look.x / 2.0;
  vec3 right = normalize(cross(a_Up, a_Normal));
  vec3 up = normalize(cross(a_Normal, right));

  float frame = floor(a_Sheet.x);
  v_Uvs = vec4(placeInSheet(frame), placeInSheet(frame + 1.0));
  v_NextShare = a_Sheet.x - frame;
  v_Color = vec4(a_Color, a_Look.z) * a_Look.y;
  gl_Position = toClip(a_Center + offset.x * right + offset.y * up);
}
