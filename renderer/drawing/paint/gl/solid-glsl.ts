import { MAX_PICTURES } from './quad-glsl';
import { COMMON, LIGHTING, SAMPLING } from './shared-glsl';

export const SOLID_VERTEX = /* glsl */ `
${COMMON}
uniform mat4 uModel;
uniform float uClosed;
in vec3 aPosition;
in vec3 aNormal;
in vec2 aUv;
in vec4 aFrame;
in vec2 aLight;
out vec2 vUv;
out vec3 vFromEye;
out vec2 vLight;
flat out vec3 vNormal;
flat out vec4 vFrame;

void main() {
  vFromEye = (uModel * vec4(aPosition, 1.0)).xyz;
  // The model has no shear, so dividing by each axis's squared length gives its inverse transpose.
  mat3 axes = mat3(uModel);
  vec3 lengths = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  vec3 normal = axes * (aNormal / max(lengths, 1e-12));
  vNormal = dot(normal, normal) > 0.0 ? normalize(normal) : normal;
  bool backwards = dot(vNormal, toEye(vFromEye)) < -1e-3;
  if (backwards) vNormal = -vNormal;
  vUv = aUv;
  vFrame = aFrame;
  vLight = aLight;
  gl_Position = backwards && uClosed > 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : project(vFromEye);
}
`;

export const SOLID_FRAGMENT = /* glsl */ `
${COMMON}
${SAMPLING}
${LIGHTING}
uniform sampler2D uPictures[${MAX_PICTURES}];
in vec2 vUv;
in vec3 vFromEye;
in vec2 vLight;
flat in vec3 vNormal;
flat in vec4 vFrame;
out vec4 result;

void main() {
  // Coordinates clearly outside the frame repeat it.
  vec2 uv = mix(vUv, fract(vUv), vec2(greaterThan(abs(vUv - 0.5), vec2(0.502))));
  result = sampleFrame(uPictures[0], vFrame.xy + vFrame.zw * uv, vFrame, dFdx(vUv) * vFrame.zw, dFdy(vUv) * vFrame.zw);
  if (result.a < 0.1) discard;
#ifdef LIGHTS
  vec3 light = lightAt(vFromEye, vNormal);
#else
  // Without lights, each side has its own brightness, so that the form still reads.
  vec3 light = vec3(1.0 - dot(vNormal * vNormal, vec3(0.3, vNormal.y > 0.0 ? 0.0 : 0.45, 0.15)));
#endif
  result.rgb = min(result.rgb * (light * vLight.x + vLight.y), result.a);
}
`;
