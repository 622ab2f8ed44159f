in vec3 v_Offset;
in float v_Heat;

const vec3 METAL = vec3(0.16, 0.16, 0.18);
const vec3 EMBER = vec3(7.0, 1.5, 0.2);
const float AMBIENT = 0.15;

void main() {
  // The origin is inside the shard, so a face's outward normal points away from it.
  vec3 normal = safeNormalize(cross(dFdx(v_Offset), dFdy(v_Offset)));
  normal *= sign(dot(normal, v_Offset));
  vec3 light = AMBIENT + u_SunColor * max(dot(normal, u_SunDirection), 0.0);
  o_Color = vec4(METAL * light + EMBER * v_Heat * v_Heat, 1.0);
  writeDepth();
}
