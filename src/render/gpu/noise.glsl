// For shaders that bake a texture. All of it is too slow to run for each frame without a GPU.
in vec2 v_Uv;
uniform int u_Face;

// The direction of this texel of a cube map. Noise taken along it has no seams.
vec3 faceDirection() {
  vec2 p = 2.0 * v_Uv - 1.0;
  float side = u_Face % 2 == 0 ? 1.0 : -1.0;
  if (u_Face < 2) return normalize(vec3(side, -p.y, -side * p.x));
  if (u_Face < 4) return normalize(vec3(p.x, side, side * p.y));
  return normalize(vec3(side * p.x, -p.y, side));
}

// Three numbers from 0 to 1 for a point with whole coordinates.
vec3 hash(vec3 cell) {
  uvec3 whole = uvec3(ivec3(cell));
  uint bits = whole.x * 0x8da6b343u ^ whole.y * 0xd8163841u ^ whole.z * 0xcb1ab31fu;
  bits = (bits ^ bits >> 15) * 0x735a2d97u;
  return vec3(ivec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u)) / 1023.0;
}

float simplexCorner(vec3 cell, vec3 offset) {
  float weight = max(0.5 - dot(offset, offset), 0.0);
  return weight * weight * weight * dot(hash(cell) - 0.5, offset);
}

// Perlin's simplex noise, from about -1 to 1.
float noise(vec3 p) {
  vec3 cell = floor(p + (p.x + p.y + p.z) / 3.0);
  vec3 offset = p - cell + (cell.x + cell.y + cell.z) / 6.0;
  vec3 rank = step(offset.yzx, offset);
  vec3 second = min(rank, 1.0 - rank.zxy);
  vec3 third = max(rank, 1.0 - rank.zxy);
  float sum = simplexCorner(cell, offset);
  sum += simplexCorner(cell + second, offset - second + 1.0 / 6.0);
  sum += simplexCorner(cell + third, offset - third + 1.0 / 3.0);
  sum += simplexCorner(cell + 1.0, offset - 0.5);
  return 64.0 * sum;
}

// Doubles the frequency and turns it, so that the grids of the octaves do not line up.
const mat3 NEXT_OCTAVE = 2.07 * mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

// `roughness` is the strength of each octave against the one before.
float fractal(vec3 p, int octaves, float roughness) {
  float sum = 0.0;
  float strength = 0.5;
  for (int octave = 0; octave < octaves; octave++) {
    sum += strength * noise(p);
    strength *= roughness;
    p = NEXT_OCTAVE * p;
  }
  return sum;
}

// From 0 to about 1, with sharp crests: mountains, or filaments of gas.
float ridges(vec3 p, int octaves) {
  float sum = 0.0;
  float strength = 0.5;
  for (int octave = 0; octave < octaves; octave++) {
    float crest = 1.0 - abs(noise(p));
    sum += strength * crest * crest;
    strength *= 0.35 + 0.3 * crest;
    p = NEXT_OCTAVE * p;
  }
  return sum;
}

// A smooth push in some direction, for bending other noise into wisps.
vec3 swirl(vec3 p) {
  // A loop holds one copy of the noise, not three. Without a GPU, compiling costs more than baking.
  vec3 push = vec3(0.0);
  vec3 shifts = vec3(0.0, 17.3, -31.7);
  for (int axis = 0; axis < 3; axis++) {
    push = vec3(push.yz, noise(p + shifts.x));
    shifts = shifts.yzx;
  }
  return push;
}

// Perlin's noise in `cells` by `cells` squares, which repeats where `place` passes 1.
float tiledNoise(vec2 place, float cells) {
  vec2 cell = floor(place * cells);
  vec2 offset = place * cells - cell;
  vec2 weight = smoothstep(0.0, 1.0, offset);
  float sum = 0.0;
  for (int index = 0; index < 4; index++) {
    vec2 corner = vec2(index & 1, index >> 1);
    vec2 gradient = 2.0 * hash(vec3(mod(cell + corner, cells), cells)).xy - 1.0;
    vec2 share = mix(1.0 - weight, weight, corner);
    sum += share.x * share.y * dot(gradient, offset - corner);
  }
  return sum;
}
