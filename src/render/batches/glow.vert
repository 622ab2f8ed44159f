// A quad that lies along a streak and turns about it to face the camera.
in vec2 a_Corner;
in vec3 a_Center;
in vec3 a_HalfAxis;
in float a_Radius;
in vec4 a_Color;

out vec2 v_Corner;
out vec3 v_Color;

// Anything thinner would flicker as it crossed from pixel to pixel.
const float MIN_RADIUS_PIXELS = 1.6;

void main() {
  float range = max(length(a_Center), TINY);
  vec3 sight = a_Center / range;
  float radius = max(a_Radius, MIN_RADIUS_PIXELS * u_PixelAngle * range);

  // The small term gives a direction to a glow that is round or seen end on.
  vec3 across = safeNormalize(cross(sight, a_HalfAxis + 1e-3 * radius * u_CameraRight));
  vec3 along = a_HalfAxis + radius * cross(across, sight);

  v_Corner = a_Corner;
  v_Color = min(a_Color.rgb * a_Color.a * a_Radius / radius, MAX_LIGHT);
  gl_Position = toClip(a_Center + a_Corner.x * along + a_Corner.y * radius * across);
}
