// Lays one of the user's images on its face, upright and unmirrored as seen from inside.
uniform sampler2D u_Image;
uniform float u_Brightness;

// For each face, the directions of the image's right and of its top.
const vec3 X = vec3(1.0, 0.0, 0.0);
const vec3 Y = vec3(0.0, 1.0, 0.0);
const vec3 Z = vec3(0.0, 0.0, 1.0);
const vec3 RIGHTS[6] = vec3[](Z, -Z, Z, Z, -X, X);
const vec3 TOPS[6] = vec3[](Y, Y, -X, X, Y, Y);

void main() {
  vec3 direction = faceDirection();
  vec3 onCube = direction / dot(direction, cross(TOPS[u_Face], RIGHTS[u_Face]));
  vec2 uv = 0.5 + 0.5 * vec2(dot(onCube, RIGHTS[u_Face]), -dot(onCube, TOPS[u_Face]));

  // The texture repeats, so at its very edge it would take in the opposite one.
  vec2 margin = 0.5 / vec2(textureSize(u_Image, 0));
  vec3 color = toLinear(textureLod(u_Image, clamp(uv, margin, 1.0 - margin), 0.0).rgb);
  o_Color = vec4(sqrt(u_Brightness * inverseToneMap(color) / SKY_RANGE), 1.0);
}
