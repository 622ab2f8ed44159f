// Turns the light of a frame into the colours of the screen.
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

// Anti-aliasing for a scene that was not multisampled: it blurs along edges, as FXAA does.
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

uniform sampler2D u_Scene;
uniform sampler2D u_Bloom;

const float BLOOM_STRENGTH = 0.26;
const float VIGNETTE = 0.45;

// A little of each channel leaks into the others, so the brightest light of any hue burns white.
const float CROSSTALK = 0.025;

// Jimenez's interleaved gradient noise. One step of it hides the bands in a dark nebula.
float dither() {
  float ramp = fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)));
  return (fract(52.9829189 * ramp) - 0.5) / 255.0;
}

void main() {
#ifdef FXAA
  vec3 light = fxaa(u_Scene);
#else
  vec3 light = texture(u_Scene, v_Uv).rgb;
#endif
  light = finiteLight(light) + BLOOM_STRENGTH * texture(u_Bloom, v_Uv).rgb;
  vec2 offset = v_Uv - 0.5;
  light *= 1.0 - VIGNETTE * dot(offset, offset);
  light += CROSSTALK * max(light.r + light.g + light.b - 2.0, 0.0);
  o_Color = vec4(toSrgb(toneMap(light)) + dither(), 1.0);
}
