// Lengths are in cells, but for u_Cell, which is a cell's in metres.
uniform vec3 u_Eye;
uniform vec2 u_FromOrigin;
uniform float u_Cell;
uniform float u_Distance;
uniform float u_Coarsening; // From 0 to 1 as the camera backs away, until the cells grow tenfold.

in vec3 v_Ray;

const vec3 LINE_COLOR = vec3(0.2, 0.25, 0.32);
const vec3 X_COLOR = vec3(0.6, 0.05, 0.07);
const vec3 Z_COLOR = vec3(0.06, 0.2, 0.8);

// How much of the pixel the lines cover. They fade out before they would crowd together.
float lines(vec2 place, vec2 pixel, float spacing) {
  vec2 gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
  vec2 cover = max(1.0 - gap / pixel, 0.0) * max(1.0 - 6.0 * pixel / spacing, 0.0);
  return max(cover.x, cover.y);
}

void main() {
  float ahead = -u_Eye.y / (abs(v_Ray.y) < 1e-6 ? 1e-6 : v_Ray.y);
  vec2 offset = ahead * v_Ray.xz;
  vec2 pixel = max(fwidth(offset), TINY);
  if (ahead <= 0.0) discard;

  vec2 place = u_Eye.xz + offset;
  float fine = 0.25 * (1.0 - u_Coarsening) * lines(place, pixel, 1.0);
  float middle = mix(0.55, 0.25, u_Coarsening) * lines(place, pixel, 10.0);
  float bold = 0.55 * lines(place, pixel, 100.0);
  vec4 color = vec4(LINE_COLOR, 1.0) * max(fine, max(middle, bold));

  vec2 axes = max(1.0 - abs(u_FromOrigin + offset) / (1.2 * pixel), 0.0);
  color = mix(color, vec4(X_COLOR, 1.0), 0.8 * axes.y);
  color = mix(color, vec4(Z_COLOR, 1.0), 0.8 * axes.x);
  o_Color = color * (1.0 - smoothstep(u_Distance, 5.0 * u_Distance, length(offset)));
  // A little nearer, so that it does not flicker on a floor at the same height.
  writeDepthAt(0.999 * ahead * u_Cell);
}
