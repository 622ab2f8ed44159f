in vec3 a_Position;
in vec3 a_Normal;
in vec4 a_Place; // Offset from u_Origin, and scale.
in vec3 a_Tint;
in vec4 a_Rotation;

uniform vec3 u_Origin;
uniform vec4 u_Color;
uniform float u_Tinted;

// `centroid` keeps them inside the triangle at a multisampled edge, where they would sparkle.
centroid out vec3 v_Normal;
centroid out vec4 v_Color;
out vec3 v_Position;

#ifdef VERTEX_COLORS
in vec4 a_Color;
#endif

#ifdef ROCK_DETAIL
out vec3 v_Outwards;
out vec4 v_Rotation;
#endif

void main() {
  vec4 rotation = normalize(a_Rotation);
  v_Position = u_Origin + a_Place.xyz + rotate(a_Position * a_Place.w, rotation);
  v_Normal = rotate(a_Normal, rotation);
  v_Color = u_Color * vec4(mix(vec3(1.0), toLinear(a_Tint), u_Tinted), 1.0);
#ifdef VERTEX_COLORS
  v_Color *= a_Color;
#endif
  passUvs(); // material.ts writes it, for as many sets of coordinates as the maps use.
#ifdef ROCK_DETAIL
  v_Outwards = safeNormalize(a_Position);
  v_Rotation = rotation;
#endif
  gl_Position = toClip(v_Position);
}
