in vec3 v_Position;
in vec3 v_Across;
in vec4 v_Place;
in float v_Length;
in vec4 v_Color;

const float AMBIENT = 0.2;
const float STRAND_WIDTHS = 1.5; // How far a cord's strands go before they repeat.

const float HALO_BRIGHTNESS = 4.0;
const float CORE_BRIGHTNESS = 2.5;
const float RIPPLE_WIDTHS = 14.0;
const float RIPPLES_PER_SECOND = 5.0;

void main() {
  float across = clamp(v_Place.y / max(v_Place.z, TINY), -1.0, 1.0);
  float along = v_Place.x / max(2.0 * v_Place.w, TINY);
  // A line that was widened to be seen is the fainter for it.
  float cover = sqrt(saturate(v_Place.w / max(v_Place.z, TINY)));
  // A pattern that is finer than the pixels would shimmer.
  float detail = 1.0 - smoothstep(0.1, 0.6, fwidth(along));

#ifdef SOLID
  float bulge = sqrt(max(1.0 - across * across, 0.0));
  vec3 normal = across * v_Across - bulge * safeNormalize(v_Position);
  float strands = 1.0 - 0.35 * detail * (0.5 + 0.5 * sin(2.0 * PI * along / STRAND_WIDTHS + 3.0 * across));
  vec3 light = AMBIENT + u_SunColor * saturate(dot(normal, u_SunDirection));
  float opacity = cover * saturate((1.0 - abs(across)) / max(fwidth(across), TINY) + 0.5);
  o_Color = opacity * vec4(v_Color.rgb * light * strands, 1.0);
#else
  float cap = 1.0 - saturate(min(v_Place.x, v_Length - v_Place.x) / max(v_Place.w, TINY));
  float inside = saturate(1.0 - length(vec2(across, cap)));
  float wave = sin(2.0 * PI * fract(along / RIPPLE_WIDTHS - fract(u_Time * RIPPLES_PER_SECOND)));
  vec3 halo = v_Color.rgb * inside * inside * inside * HALO_BRIGHTNESS * (1.0 + 0.25 * detail * wave);
  float core = smoothstep(0.75, 0.95, inside) * CORE_BRIGHTNESS * saturate(v_Color.a);
  o_Color = vec4(min((halo + core) * v_Color.a * cover, MAX_LIGHT), 0.0);
#endif
  writeDepth();
}
