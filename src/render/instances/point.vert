// An entity too small for its mesh to show, lit as a matt ball would be.
in vec4 a_Place; // Offset from u_Origin, and radius.
in vec2 a_Packed; // The square root of its colour, and its tint.

uniform vec3 u_Origin;

out vec4 v_Color;

// Wide enough that it glides between pixels and does not twinkle.
const float POINT_PIXELS = 3.0;

// A mesh fills only part of the sphere that holds it.
const float SOLIDITY = 0.8;

vec3 unpack(float bytes) {
  return vec3((ivec3(bytes) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

void main() {
  vec3 position = u_Origin + a_Place.xyz;
  gl_Position = toClip(position);
  float pixels = SOLIDITY * a_Place.w / max(gl_Position.w * u_PixelAngle, TINY);
  gl_PointSize = max(POINT_PIXELS, 3.0 * pixels);

  vec3 root = unpack(a_Packed.x);
  float phase = 0.5 - 0.5 * dot(safeNormalize(position), u_SunDirection);
  vec3 light = 0.6 * phase * sunLight(position) + u_Ambient * STARLIGHT;
  // By area it would be `pixels` squared, but then a far belt would fade before its rocks merge.
  float cover = min(pixels, 1.0);
  v_Color = cover * vec4(root * root * toLinear(unpack(a_Packed.y)) * light, 1.0);
}
