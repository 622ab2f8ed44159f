in vec2 v_Uv;

uniform sampler2D u_Source;
uniform vec2 u_Radius;
uniform float u_Gain;

// Sunlit white paint is just under this, so hulls and clouds keep their edges.
const float THRESHOLD = 1.2;

// Keeps the sun from washing out the whole scene.
const float CEILING = 24.0;

vec3 tap(float x, float y) {
  vec3 light = texture(u_Source, v_Uv + u_Radius * vec2(x, y)).rgb;
#ifdef BRIGHT_ONLY
  // One NaN or infinite pixel would spread over the whole screen.
  light = finiteLight(light);
  float peak = max(max(light.r, light.g), light.b);
  return light * clamp(peak - THRESHOLD, 0.0, CEILING) / max(peak, THRESHOLD);
#else
  return light;
#endif
}

void main() {
  vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
  o_Color = vec4(u_Gain * sum / 4.0, 1.0);
}
