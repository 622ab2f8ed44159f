in vec2 a_Corner;
out vec2 v_Uv;

void main() {
  v_Uv = 0.5 + 0.5 * a_Corner;
  gl_Position = vec4(a_Corner, 0.0, 1.0);
}
