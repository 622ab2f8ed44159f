in vec3 v_Direction;

void main() {
  vec3 root = texture(u_Sky, v_Direction).rgb;
  o_Color = vec4(SKY_RANGE * root * root, 1.0);
}
