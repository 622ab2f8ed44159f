in vec2 a_Corner;
out vec3 v_Direction;

void main() {
  vec2 slope = 0.5 * u_PixelAngle * u_Viewport * a_Corner;
  v_Direction = u_CameraForward + slope.x * u_CameraRight + slope.y * u_CameraUp;
  gl_Position = vec4(a_Corner, 0.0, 1.0);
}
