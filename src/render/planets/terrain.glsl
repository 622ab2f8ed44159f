// What each kind of planet is made of, from its baked fields (see fields.frag) and fine noise.
// Coasts are cut here, with the noise added first, so they stay sharp however close the eye comes.
// `terrainAt` gives the colour, and in `traits` how much slopes show, the gloss, and the towns.

#ifdef OCEAN
const vec3 SAND = vec3(0.34, 0.25, 0.14);
const vec3 ROCK = vec3(0.17, 0.13, 0.1);
const vec3 SNOW = vec3(0.62, 0.66, 0.7);

vec3 seaColor(float height) {
  vec3 deeps = u_Color * (0.75 + 0.7 * max(height, -0.5));
  vec3 shallows = u_Color.rbb * vec3(1.5, 0.75, 0.95);
  return mix(deeps, shallows, 0.6 * exp(45.0 * min(height, 0.0)));
}

vec3 landColor(float height, float wetness, float grain) {
  vec3 color = mix(SAND, u_Accent, smoothstep(-0.3, 0.02, wetness));
  color *= max(0.9 - 0.5 * smoothstep(0.0, 0.3, wetness) + 1.2 * grain, 0.1);
  color = mix(color, ROCK, smoothstep(0.2, 0.42, height));
  return mix(color, SNOW, smoothstep(0.55, 0.7, height + 0.2 * grain));
}

vec3 terrainAt(vec3 point, vec4 fields, vec3 detail, out vec3 traits) {
  float height = fields.r + 0.16 * detail.x;
  float wetness = fields.g + 0.7 * detail.y;
  float land = saturate(height / (fwidth(height) + 1e-4) + 0.5);
  float ice = smoothstep(0.9, 0.92, abs(point.y) + 0.22 * height + 0.1 * wetness);
  float settled = smoothstep(0.0, 0.5, fields.a - 1.5 * height);
  float specks = pow(saturate(5.0 * detail.y + 3.0 * abs(detail.z)), 3.0);

  float relief = land * (0.3 + 1.1 * saturate(height));
  float gloss = (1.0 - land) * (1.0 - ice);
  float towns = land * (1.0 - ice) * settled * specks;
  traits = vec3(relief, gloss, towns);
  return mix(mix(seaColor(height), landColor(height, wetness, detail.x), land), SNOW, ice);
}
#endif

#ifdef ROCKY
vec3 terrainAt(vec3 point, vec4 fields, vec3 detail, out vec3 traits) {
  float tone = smoothstep(-0.45, 0.4, fields.g + 0.5 * fields.r + 0.6 * detail.y);
  vec3 color = mix(u_Color, u_Accent, tone) * max(0.75 + 1.1 * detail.x + 0.6 * fields.a, 0.1);
  traits = vec3(1.0, 0.0, 0.0);
  return color;
}
#endif

#ifdef GAS
const vec3 STORM_TINT = vec3(0.9, 0.6, 0.5);
const vec3 POLAR_TINT = vec3(0.6, 0.7, 0.85);

vec3 terrainAt(vec3 point, vec4 fields, vec3 detail, out vec3 traits) {
  // The bands are looked up here, by a stirred latitude, so their edges are as fine as the screen.
  float latitude = fields.r + 0.02 * detail.x;
  vec2 bands = texture(u_Detail, vec2(0.42 * latitude, u_RingSeed)).rg;
  vec3 color = mix(u_Color, u_Accent, smoothstep(0.32, 0.66, bands.r + 0.2 * fields.g));
  color *= 0.45 + 0.5 * bands.g + 0.2 * detail.y;
  color = mix(color, u_Color * (0.7 + bands.g) * STORM_TINT, fields.a);
  color = mix(color, luminance(color) * POLAR_TINT, smoothstep(0.7, 1.0, abs(latitude)));
  traits = vec3(0.0);
  return color;
}
#endif
