in vec2 a_Corner;
in float a_Along;
in float a_Radius;
in vec3 a_Color;

uniform sampler2D u_Scene;
uniform float u_SunGlare;
uniform float u_SunRadius;

out vec2 v_Corner;
out vec3 v_Color;
out float v_IsGhost;

const int SAMPLES = 12;
const float GOLDEN_ANGLE = 2.39996;

float sunLuminance() {
  return max(luminance(u_SunColor), TINY);
}

// The share of the disc that shows. Nothing else is nearly as bright, so the scene itself tells.
float visibleShare(vec2 sun) {
  vec2 radius = 0.8 * u_SunRadius / (u_PixelAngle * u_Viewport);
  float share = 0.0;
  for (int index = 0; index < SAMPLES; index++) {
    float turn = GOLDEN_ANGLE * float(index);
    vec2 uv = sun + radius * sqrt(float(index) / float(SAMPLES)) * vec2(cos(turn), sin(turn));
    float brightness = luminance(finiteLight(textureLod(u_Scene, uv, 0.0).rgb)) / sunLuminance();
    share += smoothstep(5.0, 15.0, brightness);
  }
  return share / float(SAMPLES);
}

void main() {
  vec4 clip = directionToClip(u_SunDirection);
  vec2 sun = clip.xy / max(clip.w, 1e-6);
  float onScreen = saturate(8.0 * (1.0 - max(abs(sun.x), abs(sun.y))));
  bool canGlare = clip.w > 0.0 && u_SunGlare > 0.0;
  float strength = canGlare ? onScreen * visibleShare(0.5 + 0.5 * sun) : 0.0;

  v_Corner = a_Corner;
  v_Color = a_Color * u_SunColor / sunLuminance() * strength * u_SunGlare;
  v_IsGhost = gl_InstanceID > 0 ? 1.0 : 0.0;
  vec2 size = strength > 0.0 ? a_Radius * vec2(u_Viewport.y / u_Viewport.x, 1.0) : vec2(0.0);
  gl_Position = vec4(a_Along * sun + size * a_Corner, 0.0, 1.0);
}
