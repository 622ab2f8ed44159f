// Bends a square over a sphere, with its middle where the hit came.
in vec2 a_Corner;
in vec4 a_Sphere; // centre, radius
in vec3 a_Direction;
in vec3 a_Side;
in vec3 a_Color;
in float a_Age;

out vec2 v_Corner;
out vec3 v_Color;
out float v_Age;

const float SPREAD = 0.9; // Radians from the middle to the edge.

void main() {
  vec3 outwards = a_Corner.x * a_Side + a_Corner.y * cross(a_Direction, a_Side);
  float angle = SPREAD * length(a_Corner);
  vec3 normal = cos(angle) * a_Direction + sin(angle) * safeNormalize(outwards);

  v_Corner = a_Corner;
  v_Color = a_Color;
  v_Age = a_Age;
  gl_Position = toClip(a_Sphere.xyz + a_Sphere.w * normal);
}
