uniform sampler2D u_Sheet;

in vec4 v_Uvs;
in float v_NextShare;
in vec4 v_Color;

void main() {
  vec4 texel = mix(texture(u_Sheet, v_Uvs.xy), texture(u_Sheet, v_Uvs.zw), v_NextShare);
  o_Color = vec4(inverseToneMap(toLinear(texel.rgb)), 1.0) * texel.a * v_Color;
  writeDepth();
}
