// Every shader starts with this. Positions are in world axes, measured from the camera.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;

uniform mat4 u_ViewProjection;
uniform vec3 u_CameraRight;
uniform vec3 u_CameraUp;
uniform vec3 u_CameraForward;
uniform vec2 u_Viewport; // In pixels of the HDR target.
uniform float u_PixelAngle; // Radians to a pixel, in the middle of the screen.
uniform float u_Time; // Simulated seconds.
uniform vec3 u_SunDirection; // Towards the sun.
uniform vec3 u_SunColor;

const float PI = 3.14159265;
const float SKY_RANGE = 2.0; // The most light that the sky's cube map can hold.
const float MAX_LIGHT = 16384.0; // A 16-bit float holds four times this.
const float TINY = 1e-12; // The least divisor. What a division by zero gives is up to the GPU.

// Gives zero for zero, where `normalize` may give NaN.
vec3 safeNormalize(vec3 v) {
  return v * inversesqrt(max(dot(v, v), TINY * TINY));
}

// Turns NaN to black and infinity to MAX_LIGHT. It reads the bits, as compilers drop `isnan`.
vec3 finiteLight(vec3 light) {
  bvec3 isNan = greaterThan(floatBitsToUint(light) & 0x7fffffffu, uvec3(0x7f800000u));
  return clamp(mix(light, vec3(0.0), isNan), 0.0, MAX_LIGHT);
}

vec4 toClip(vec3 position) {
  return u_ViewProjection * vec4(position, 1.0);
}

// For what is infinitely far away.
vec4 directionToClip(vec3 direction) {
  return u_ViewProjection * vec4(direction, 0.0);
}

// Through a point of the screen, given from -1 to 1, to one metre ahead.
vec3 rayThrough(vec2 point) {
  vec2 slope = 0.5 * u_PixelAngle * u_Viewport * point;
  return u_CameraForward + slope.x * u_CameraRight + slope.y * u_CameraUp;
}

// Two unit vectors, square to a unit direction and to each other.
mat2x3 axesAcross(vec3 direction) {
  vec3 other = abs(direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
  vec3 across = normalize(cross(direction, other));
  return mat2x3(across, cross(across, direction));
}

vec3 rotate(vec3 v, vec4 q) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 unrotate(vec3 v, vec4 q) {
  return rotate(v, vec4(-q.xyz, q.w));
}

// The sRGB curve, as in math/color.ts, and its inverse.
vec3 toLinear(vec3 color) {
  vec3 curved = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
  return mix(color / 12.92, curved, greaterThan(color, vec3(0.04045)));
}

vec3 toSrgb(vec3 linear) {
  vec3 curved = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;
  return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}

// Narkowicz's form of the ACES curve, x(ax + b) / (x(cx + d) + e). Its toe is lifted, or a dim
// nebula and the shaded side of a ship would be crushed to black.
const float ACES_A = 2.51;
const float ACES_B = 0.14;
const float ACES_C = 2.46;
const float ACES_D = 0.6;
const float ACES_E = 0.22;

// From an amount of light to a linear colour that a screen can show.
vec3 toneMap(vec3 x) {
  return min(x * (ACES_A * x + ACES_B) / (x * (ACES_C * x + ACES_D) + ACES_E), 1.0);
}

// The light that is tone mapped to a colour: for images that must look as they were painted.
vec3 inverseToneMap(vec3 color) {
  // Pure white would take so much light that it would bloom.
  vec3 y = clamp(color, 0.0, 0.9);
  vec3 a = ACES_A - ACES_C * y;
  vec3 b = ACES_B - ACES_D * y;
  return (sqrt(b * b + 4.0 * a * ACES_E * y) - b) / (2.0 * a);
}

float saturate(float value) {
  return clamp(value, 0.0, 1.0);
}

float luminance(vec3 light) {
  return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

#ifdef FRAGMENT
out vec4 o_Color; // Linear light, with premultiplied alpha. Much above 1, it blooms.

uniform float u_Winding; // −1 in a draw of back sides, where gl_FrontFacing has it the wrong way.

// 1 on the front of a triangle, and −1 on its back.
float side() {
  return gl_FrontFacing ? u_Winding : -u_Winding;
}

// Depth is logarithmic: 24 bits tell apart two parts in a million, out to 2^44 m.
void writeDepthAt(float metresAhead) {
  gl_FragDepth = log2(1.0 + abs(metresAhead)) / 44.0;
}

// Every fragment shader that is tested for depth calls this, or the one above.
void writeDepth() {
  writeDepthAt(1.0 / gl_FragCoord.w);
}
#endif
