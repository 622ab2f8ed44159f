// Casts the tile of stone-tile.frag along the mesh's three axes, so it needs no coordinates.
#ifdef STONY
in vec3 v_Outwards; // From the mesh's origin, in its own axes.
flat in vec4 v_Rotation;
uniform sampler2D u_Stone;

const float TILES_PER_RADIUS = 0.7;
const float STONE_RELIEF = 2.6;

void roughen(inout Spot spot) {
  vec3 place = TILES_PER_RADIUS * v_Outwards;
  vec3 weight = v_Outwards * v_Outwards;
  weight *= weight * weight;
  weight /= weight.x + weight.y + weight.z;
  vec3 x = weight.x * (texture(u_Stone, place.yz).rgb - 0.5);
  vec3 y = weight.y * (texture(u_Stone, place.zx + 0.3).rgb - 0.5);
  vec3 z = weight.z * (texture(u_Stone, place.xy + 0.6).rgb - 0.5);

  vec3 slope = rotate(vec3(y.g + z.r, x.r + z.g, x.g + y.r), v_Rotation);
  slope -= spot.normal * dot(slope, spot.normal);
  spot.normal = normalize(spot.normal - STONE_RELIEF * slope);
  spot.diffuse *= 1.0 + 1.6 * (x.b + y.b + z.b);
}
#endif
