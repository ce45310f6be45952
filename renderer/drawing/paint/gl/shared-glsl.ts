import { DATA_WIDTH } from '../../model/data-texture';
import { MAX_LAMPS } from '../../model/lighting';

/** The camera and data textures, for either stage. */
export const COMMON = /* glsl */ `
uniform mat4 uClip;
uniform vec3 uEye;
uniform vec3 uRight;
uniform vec3 uUp;
uniform vec3 uForward;
// Perspective, clips, parallax (each 0 or 1), and units per pixel one unit away.
uniform vec4 uView;

// Working from the eye keeps 32-bit floats exact far from the origin.
vec4 project(vec3 fromEye) {
  vec4 position = uClip * vec4(fromEye, 1.0);
  if (uView.y == 0.0) position.z = clamp(position.z, -0.9999, 0.9999);
  return position;
}

vec3 toEye(vec3 fromEye) {
  return uView.x > 0.0 ? -fromEye : -uForward;
}

vec4 fetch(highp sampler2D data, int index) {
  return texelFetch(data, ivec2(index % ${DATA_WIDTH}, index / ${DATA_WIDTH}), 0);
}
`;

export const SAMPLING = /* glsl */ `
// Staying inside the frame keeps its neighbours in the sheet from bleeding in.
vec2 withinFrame(vec2 uv, vec4 frame, vec2 size) {
  vec2 inset = min(0.5 / size, frame.zw * 0.5);
  return clamp(uv, frame.xy + inset, frame.xy + frame.zw - inset);
}

// Level 0 takes the enlarging filter, which keeps pixel art square until it is clearly shrunk.
float detail(vec2 across, vec2 down, vec2 size) {
  float texels = max(length(across * size), length(down * size));
  return texels < 1.05 ? 0.0 : max(log2(texels) - 0.5, 0.05);
}

vec4 sampleFrame(sampler2D picture, vec2 uv, vec4 frame, vec2 across, vec2 down) {
  vec2 size = vec2(textureSize(picture, 0));
  return textureLod(picture, withinFrame(uv, frame, size), detail(across, down, size));
}
`;

export const LIGHTING = /* glsl */ `
#ifdef LIGHTS
uniform vec3 uAmbient;
uniform vec3 uSunColor;
uniform vec3 uSunDirection;
uniform int uLampCount;
// For each lamp: place and range; colour and inner cosine; direction and outer cosine.
uniform vec4 uLamps[${MAX_LAMPS * 3}];

// Flat art has no normal and takes light from any side, so a lamp in its own plane still lights it.
vec3 lightAt(vec3 fromEye, vec3 normal) {
  bool isFlat = dot(normal, normal) < 0.5;
  float sunny = isFlat ? 1.0 : max(dot(normal, -uSunDirection), 0.0);
  vec3 light = uAmbient + (1.0 - min(uAmbient, 1.0)) * uSunColor * sunny;
  for (int lamp = 0; lamp < uLampCount; lamp++) {
    vec4 place = uLamps[lamp * 3];
    vec4 color = uLamps[lamp * 3 + 1];
    vec4 aim = uLamps[lamp * 3 + 2];
    vec3 toLamp = place.xyz - fromEye;
    float away = max(length(toLamp), 1e-5);
    float falloff = max(1.0 - away / place.w, 0.0);
    float cone = smoothstep(aim.w, color.w, dot(aim.xyz, -toLamp / away));
    light += color.rgb * falloff * falloff * cone * (isFlat ? 1.0 : max(dot(normal, toLamp / away), 0.0));
  }
  return light;
}

vec3 mappedNormal(vec4 texel, vec3 alongU, vec3 againstV, vec3 fromEye) {
  vec3 bump = texel.rgb / max(texel.a, 1e-4) * 2.0 - 1.0;
  vec3 front = normalize(cross(alongU, againstV));
  front *= dot(front, toEye(fromEye)) < 0.0 ? -1.0 : 1.0;
  return normalize(bump.x * normalize(alongU) + bump.y * normalize(againstV) + bump.z * front);
}
#endif
`;
