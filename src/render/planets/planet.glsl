// What the shaders of a planet and its rings share. Lengths are in its radii, and in its axes.
uniform vec4 u_Rotation;
uniform float u_Radius; // In metres.
uniform vec3 u_Eye;
uniform float u_EyeClearance; // |u_Eye|² − 1, worked out in 64 bits.
uniform vec3 u_ToSun;
uniform vec3 u_Color;
uniform vec3 u_Accent;
uniform vec2 u_Rings; // The inner and outer edge.
uniform float u_RingSeed;
uniform sampler2D u_Detail;

// Where the air has thinned to nothing.
const float TOP_OF_AIR = 1.08;

// How solid the rings are at a radius, and how pale. `blur` is the width that a pixel covers.
vec2 ringsAt(float radius, float blur) {
  float width = u_Rings.y - u_Rings.x;
  float across = (radius - u_Rings.x) / width;
  float level = log2(max(blur, TINY) / width * float(textureSize(u_Detail, 0).x));
  vec2 broad = textureLod(u_Detail, vec2(0.45 * across, u_RingSeed), level - 1.0).rg;
  float fine = textureLod(u_Detail, vec2(3.0 * across, u_RingSeed + 0.5), level + 1.6).r;

  float soft = 0.01 + blur / width;
  float edges = smoothstep(0.0, 0.22, across) * (1.0 - smoothstep(1.0 - soft, 1.0, across));
  float gap = smoothstep(0.012, 0.012 + soft, abs(across - 0.58 - 0.2 * u_RingSeed));
  float density = smoothstep(0.2, 0.68, 0.65 * broad.r + 0.35 * fine);
  return vec2(0.92 * edges * mix(0.08, 1.0, gap) * density, saturate(2.0 * broad.g + fine - 1.0));
}
