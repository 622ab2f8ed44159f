in vec2 a_Corner;
in vec3 a_Eye; // In the floor's axes.
in vec4 a_Rotation;
in vec3 a_Tint;

out vec3 v_Ray; // It reaches one metre ahead.
out vec3 v_Eye;
out vec4 v_Rotation;
out vec3 v_Tint;

void main() {
  v_Ray = rayThrough(a_Corner);
  v_Eye = a_Eye;
  v_Rotation = a_Rotation;
  v_Tint = a_Tint;
  gl_Position = vec4(a_Corner, 0.0, 1.0);
}
