in vec2 v_Offset;
in float v_Extent;

// Against sunlit white. lens-flare.vert knows the disc by its being over 15.
const float DISC_BRIGHTNESS = 25.0;
const vec3 CORONA_COLOR = vec3(1.0, 0.72, 0.46);

void main() {
  float radius = length(v_Offset);
  float disc = saturate((1.0 - radius) / max(fwidth(radius), TINY) + 0.5);
  float fade = saturate(1.0 - radius / v_Extent);
  float corona = fade * fade * 0.9 / (1.0 + pow(radius, 1.6));
  o_Color = vec4(finiteLight(u_SunColor * (DISC_BRIGHTNESS * disc + CORONA_COLOR * corona)), 0.0);
}
