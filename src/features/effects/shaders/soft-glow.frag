// Bakes the texture of a billboard that has none of its own.
void main() {
  float inside = saturate(1.0 - 2.0 * distance(v_Uv, vec2(0.5)));
  o_Color = vec4(1.0, 1.0, 1.0, pow(inside, 5.0));
}
