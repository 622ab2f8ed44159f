// Turns the light of a frame into the colours of the screen.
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
  light += BLOOM_STRENGTH * texture(u_Bloom, v_Uv).rgb;
  vec2 offset = v_Uv - 0.5;
  light *= 1.0 - VIGNETTE * dot(offset, offset);
  light += CROSSTALK * max(light.r + light.g + light.b - 2.0, 0.0);
  o_Color = vec4(toSrgb(toneMap(max(light, 0.0))) + dither(), 1.0);
}
