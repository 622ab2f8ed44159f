// Lays one of the user's images on its face, upright and unmirrored as seen from inside.
uniform sampler2D u_Image;
uniform float u_Brightness;
uniform vec3 u_ImageRight; // The directions of the image's right and of its top.
uniform vec3 u_ImageTop;

void main() {
  vec3 direction = faceDirection();
  vec3 onCube = direction / dot(direction, cross(u_ImageTop, u_ImageRight));
  vec2 uv = 0.5 + 0.5 * vec2(dot(onCube, u_ImageRight), -dot(onCube, u_ImageTop));

  // The texture repeats, so at its very edge it would take in the opposite one.
  vec2 margin = 0.5 / vec2(textureSize(u_Image, 0));
  vec3 color = toLinear(textureLod(u_Image, clamp(uv, margin, 1.0 - margin), 0.0).rgb);
  o_Color = vec4(sqrt(u_Brightness * inverseToneMap(color) / SKY_RANGE), 1.0);
}
