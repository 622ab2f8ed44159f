in vec2 a_Corner;
out vec3 v_Direction;

void main() {
  v_Direction = rayThrough(a_Corner);
  gl_Position = vec4(a_Corner, 0.0, 1.0);
}
