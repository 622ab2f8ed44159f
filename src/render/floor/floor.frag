in vec3 v_Ray;
in vec3 v_Eye;
in vec4 v_Rotation;
in vec3 v_Tint;

// Dark, so that what stands on it stands out.
const vec3 FLOOR_COLOR = vec3(0.055, 0.068, 0.095);

// It melts into the sky over this angle below the horizon, in radians.
const float HORIZON_FADE = 0.06;

// How much of the pixel the lines of a grid cover. They fade out before they would crowd together.
float gridLines(vec2 cells) {
  vec2 pixel = max(fwidth(cells), TINY);
  vec2 lines = max(1.0 - abs(fract(cells + 0.5) - 0.5) / (1.2 * pixel), 0.0);
  return max(lines.x, lines.y) * saturate(1.0 - 8.0 * max(pixel.x, pixel.y));
}

void main() {
  vec3 ray = unrotate(v_Ray, v_Rotation);
  float metresAhead = v_Eye.y / max(-ray.y, 1e-6);
  vec2 place = v_Eye.xz + metresAhead * ray.xz;
  float lines = gridLines(place) + gridLines(place / 10.0) + gridLines(place / 100.0);
  if (v_Eye.y <= 0.0 || ray.y >= 0.0) discard;

  vec3 position = metresAhead * v_Ray;
  vec3 normal = rotate(vec3(0.0, 1.0, 0.0), v_Rotation);
  vec3 diffuse = FLOOR_COLOR * v_Tint * (1.0 + lines);
  float sunshine = unshadowed(position, normal);
  vec3 light = shade(position, normal, diffuse, DIELECTRIC_SPECULAR, 1.0, sunshine, 1.0);
  o_Color = vec4(light, 1.0) * smoothstep(0.0, HORIZON_FADE, -ray.y);
  writeDepthAt(metresAhead);
}
