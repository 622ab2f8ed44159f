in vec3 a_Position;
in vec3 a_Center;
in vec4 a_Turn; // axis, angle
in float a_Size;
in float a_Heat;

out vec3 v_Offset;
out float v_Heat;

void main() {
  vec4 rotation = vec4(a_Turn.xyz * sin(a_Turn.w / 2.0), cos(a_Turn.w / 2.0));
  v_Offset = rotate(a_Position, rotation);
  // The point cools last.
  v_Heat = a_Heat * max(a_Position.x + 0.4, 0.0);
  gl_Position = toClip(a_Center + a_Size * v_Offset);
}
