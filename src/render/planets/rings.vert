in vec2 a_Corner;
out vec3 v_Point;

void main() {
  v_Point = u_Rings.y * vec3(a_Corner.x, 0.0, a_Corner.y);
  gl_Position = toClip(u_Radius * rotate(v_Point - u_Eye, u_Rotation));
}
