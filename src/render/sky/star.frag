in vec3 v_Light;
in float v_Extent;

void main() {
  vec2 corner = 2.0 * gl_PointCoord - 1.0;
  vec2 offset = corner * v_Extent;
  float squared = dot(offset, offset);
  float fade = saturate(1.0 - length(corner));

  float core = exp(-1.5 * squared);
  float halo = 0.12 * fade / (1.0 + squared);
  float spikes = 0.03 * fade * fade * exp(-1.6 * min(abs(offset.x), abs(offset.y)));
  o_Color = vec4(v_Light * (core + halo + spikes), 0.0);
}
