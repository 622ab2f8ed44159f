in vec3 v_Ray;

// Air with no ground behind it must hide nothing that is drawn later.
const float FAR_AWAY = 1.5e13;

void main() {
  vec3 worldRay = normalize(v_Ray);
  vec3 ray = unrotate(worldRay, u_Rotation);
  float toLowest = max(-dot(u_Eye, ray), 0.0);
  vec3 lowest = u_Eye + toLowest * ray;
  float miss = length(lowest);
  float cover = toLowest > 0.0 ? saturate((1.0 - miss) / (fwidth(miss) + 1e-7) + 0.5) : 0.0;

  // A ray that misses takes the point of the limb beneath it, which keeps the derivatives smooth.
  float halfChord = sqrt(max(1.0 - miss * miss, 0.0));
  vec3 point = normalize(lowest - halfChord * ray);
  // The same as toLowest − halfChord, without losing every digit just above the ground.
  float travel = u_EyeClearance / (toLowest + halfChord);

  o_Color = cover < 1.0 ? haze(airAlong(ray, lowest, false), ray, lowest) : vec4(0.0);
  // The margin keeps the neighbours of every covered pixel in step with it.
  if (miss < 1.0 + 3.0 * toLowest * u_PixelAngle) {
    float air = airAlong(ray, point, true);
    vec3 light = groundLight(point, ray, travel * u_PixelAngle) * clearness(air);
    o_Color = mix(o_Color, vec4(light + haze(air, ray, point).rgb, 1.0), cover);
  }
  writeDepthAt(cover > 0.5 ? travel * u_Radius * dot(worldRay, u_CameraForward) : FAR_AWAY);
}
