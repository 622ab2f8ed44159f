// Anti-aliasing for a scene that was not multisampled: it blurs along edges, as FXAA does.

in vec2 v_Uv;

// Edges of less contrast than this are left alone.
const float EDGE_CONTRAST = 0.07;

float toneOf(vec3 light) {
  return luminance(light) / (luminance(light) + 0.3);
}

vec3 lightAt(sampler2D scene, vec2 pixels) {
  return textureLod(scene, v_Uv + pixels / u_Viewport, 0.0).rgb;
}

float stepAcross(sampler2D scene, vec2 corner) {
  return toneOf(lightAt(scene, corner)) - toneOf(lightAt(scene, -corner));
}

vec3 fxaa(sampler2D scene) {
  vec3 here = lightAt(scene, vec2(0.0));
  // fwidth sees the rest of this block of four pixels, and one look outwards sees the next blocks.
  vec3 beyond = lightAt(scene, mod(gl_FragCoord.xy, 2.0) - 1.0);
  float tone = toneOf(here);
  if (fwidth(tone) + 2.0 * abs(tone - toneOf(beyond)) < EDGE_CONTRAST) return here;

  float rising = stepAcross(scene, vec2(0.5, 0.5));
  float falling = stepAcross(scene, vec2(-0.5, 0.5));
  vec2 along = vec2(rising + falling, falling - rising);
  // Round a lone star the two cancel, and it stays sharp.
  vec2 radius = 0.75 * along / max(length(along), 4.0 * EDGE_CONTRAST);
  return 0.5 * (lightAt(scene, radius) + lightAt(scene, -radius));
}
