// Every shader starts with this. Positions are in world axes, measured from the camera.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;

uniform mat4 u_ViewProjection;
uniform vec3 u_CameraRight;
uniform vec3 u_CameraUp;
uniform vec3 u_CameraForward;
uniform vec2 u_Viewport; // In pixels of the 3D picture.
uniform float u_PixelAngle; // Radians to a pixel, in the middle of the picture.
uniform float u_Time; // Simulated seconds.
uniform vec3 u_SunDirection; // Towards the sun.
uniform vec3 u_SunColor;

const float PI = 3.14159265;
const float GAMMA = 2.2;

vec4 toClip(vec3 position) {
  return u_ViewProjection * vec4(position, 1.0);
}

// For what is infinitely far away.
vec4 directionToClip(vec3 direction) {
  return u_ViewProjection * vec4(direction, 0.0);
}

// Through a point of the picture, given from -1 to 1, to one metre ahead.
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

vec3 toLinear(vec3 color) {
  return pow(color, vec3(GAMMA));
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
