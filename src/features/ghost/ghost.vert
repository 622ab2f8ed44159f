in vec3 a_Position;
in vec3 a_Normal;

uniform vec3 u_Place;
uniform vec4 u_Rotation;
uniform float u_Scale;

out vec3 v_Position;
out vec3 v_Normal;

void main() {
  v_Position = u_Place + rotate(a_Position * u_Scale, u_Rotation);
  v_Normal = rotate(a_Normal, u_Rotation);
  gl_Position = toClip(v_Position);
}
