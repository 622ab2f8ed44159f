in vec3 a_Position;
in vec4 a_Place;
in vec4 a_Rotation;

uniform vec3 u_Origin;
uniform mat4 u_ToMap;

void main() {
  vec3 position = u_Origin + a_Place.xyz + rotate(a_Position * a_Place.w, normalize(a_Rotation));
  gl_Position = u_ToMap * vec4(position, 1.0);
}
