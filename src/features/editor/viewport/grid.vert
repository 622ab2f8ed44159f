in vec2 a_Corner;

out vec3 v_Ray; // It reaches one metre ahead.

void main() {
  v_Ray = rayThrough(a_Corner);
  gl_Position = vec4(a_Corner, 0.0, 1.0);
}
