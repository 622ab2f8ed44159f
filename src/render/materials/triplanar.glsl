// Projects the tile of rock-detail.frag along the mesh's three axes, so it needs no coordinates.
#ifdef ROCK_DETAIL
in vec3 v_Outwards; // From the mesh's origin, in its own axes.
in vec4 v_Rotation;
uniform sampler2D u_RockDetail;

const float TILES_PER_RADIUS = 0.7;
const float ROCK_RELIEF = 2.6;

void addRockDetail(inout vec3 normal, inout vec3 diffuse) {
  vec3 place = TILES_PER_RADIUS * v_Outwards;
  vec3 weight = v_Outwards * v_Outwards;
  weight *= weight * weight;
  weight /= max(weight.x + weight.y + weight.z, TINY);
  vec3 x = weight.x * (texture(u_RockDetail, place.yz).rgb - 0.5);
  vec3 y = weight.y * (texture(u_RockDetail, place.zx + 0.3).rgb - 0.5);
  vec3 z = weight.z * (texture(u_RockDetail, place.xy + 0.6).rgb - 0.5);

  vec3 slope = rotate(vec3(y.g + z.r, x.r + z.g, x.g + y.r), v_Rotation);
  slope -= normal * dot(slope, normal);
  normal = safeNormalize(normal - ROCK_RELIEF * slope);
  diffuse *= 1.0 + 1.6 * (x.b + y.b + z.b);
}
#endif
