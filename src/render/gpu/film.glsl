// Narkowicz's fit to the ACES film curve, x(ax + b) / (x(cx + d) + e), and its inverse.
const float FILM_A = 2.51;
const float FILM_B = 0.03;
const float FILM_C = 2.43;
const float FILM_D = 0.59;
const float FILM_E = 0.14;

// From an amount of light to a linear colour that a screen can show.
vec3 develop(vec3 x) {
  return min(x * (FILM_A * x + FILM_B) / (x * (FILM_C * x + FILM_D) + FILM_E), 1.0);
}

// The light that develops into a colour: for pictures that must look as they were painted.
vec3 undevelop(vec3 color) {
  // Pure white would take so much light that it would bloom.
  vec3 y = min(color, 0.9);
  vec3 a = FILM_A - FILM_C * y;
  vec3 b = FILM_B - FILM_D * y;
  return (sqrt(b * b + 4.0 * a * FILM_E * y) - b) / (2.0 * a);
}
