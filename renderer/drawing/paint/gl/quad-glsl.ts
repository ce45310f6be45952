import { ADDITIVE, BILLBOARD, CORNERED, LIFTED, LIT, PIXEL_SIZED } from '../../model/parts';
import { COMMON, LIGHTING, SAMPLING } from './shared-glsl';

export const QUAD_TEXELS = 8;
export const MAX_PICTURES = 8;

const VARYINGS = (direction: string): string => /* glsl */ `
${direction} vec2 vUv;
${direction} vec3 vFromEye;
flat ${direction} vec4 vFrame;
flat ${direction} vec4 vColor;
flat ${direction} vec4 vSecond;
// Flags, picture slot (or −1 − the kind of shape), and normal map slot.
flat ${direction} ivec3 vKind;
// A shape's aspect, stroke width, corner radius and blur; else the quad's first axis.
flat ${direction} vec4 vFirstExtra;
// A shape's dashes, duty, sweep start and sweep turns; else the quad's second axis.
flat ${direction} vec4 vSecondExtra;
`;

/** There are no attributes: each vertex fetches its quad, so a quad is written once and not four times. */
export const QUAD_VERTEX = /* glsl */ `
${COMMON}
${VARYINGS('out')}
uniform highp sampler2D uData;
uniform mat4 uLift;

void main() {
  int first = gl_VertexID / 4 * ${QUAD_TEXELS};
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  vec4 origin = fetch(uData, first);
  vec4 across = fetch(uData, first + 1);
  vec4 down = fetch(uData, first + 2);
  vFrame = fetch(uData, first + 3);
  vColor = fetch(uData, first + 4);
  vSecond = fetch(uData, first + 5);
  int code = int(origin.w);
  vKind = ivec3(code & 255, ((code >> 8) & 15) - 4, ((code >> 12) & 15) - 1);

  vec3 point = origin.xyz - uEye;
  bool lifted = (code & ${LIFTED}) != 0;
  if (lifted) point = (uLift * vec4(point, 1.0)).xyz;
  point.xy += uEye.xy * vec2(across.w, down.w) * uView.z;
  if ((code & ${BILLBOARD | PIXEL_SIZED}) != 0) {
    // The axes are in the camera's plane, and their spare numbers hold the first corner.
    vec2 offset = vec2(across.z, down.z) + across.xy * corner.x + down.xy * corner.y;
    if ((code & ${PIXEL_SIZED}) != 0) offset *= uView.w * (uView.x > 0.0 ? dot(point, uForward) : 1.0);
    point += uRight * offset.x + uUp * offset.y;
    across.xyz = uRight * across.x + uUp * across.y;
    down.xyz = uRight * down.x + uUp * down.y;
  } else {
    mat3 turn = lifted ? mat3(uLift) : mat3(1.0);
    across.xyz = turn * across.xyz;
    down.xyz = turn * down.xyz;
    point += across.xyz * corner.x + down.xyz * corner.y;
    // In place of a stroke colour, how far the last corner is from a parallelogram's.
    if ((code & ${CORNERED}) != 0) point += turn * vSecond.xyz * corner.x * corner.y;
  }
  vFirstExtra = across;
  vSecondExtra = down;
  vUv = vFrame.xy + vFrame.zw * corner;
#ifdef SHAPES
  if (vKind.y < 0) {
    vFirstExtra = fetch(uData, first + 6);
    vSecondExtra = fetch(uData, first + 7);
    // A shape has no use for a frame, so its size and count ride there.
    float aspect = vFirstExtra.x;
    vFrame = vec4(aspect > 1.0 ? vec2(aspect, 1.0) : vec2(1.0, 1.0 / aspect), float(code >> 16), 0.0);
  }
#endif
  vFromEye = point;
  gl_Position = project(point);
}
`;

const SHAPES = /* glsl */ `
const float TURN = 6.2831853;

float roundedBox(vec2 point, vec2 reach, float radius) {
  vec2 beyond = abs(point) - reach + radius;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The distance outside the edge, in shorter sides. It is measured in the unit square, then unstretched.
float edgeDistance(int kind, vec2 point, vec2 size, float count, float radius) {
  if (kind == 0 || kind == 3) return roundedBox(point * size, size * 0.5, min(radius, 0.5));
  if (kind == 1) return (length(point) - 0.5) / length(normalize(point + 1e-7) / size);
  float sector = TURN / max(count, 3.0);
  float middle = (floor(atan(point.x, point.y) / sector) + 0.5) * sector;
  vec2 outward = vec2(sin(middle), cos(middle));
  float apothem = 0.5 * cos(sector * 0.5);
  float core = max(apothem - radius, 0.0);
  vec2 beyond = vec2(dot(point, outward) - core, abs(dot(point, outward.yx * vec2(1, -1))) - core * tan(sector * 0.5));
  float away = beyond.x > 0.0 ? length(max(beyond, 0.0)) : beyond.x;
  return (away - (apothem - core)) / length(outward / size);
}

// How much of a pixel lies in the first "share" of each period of "phase".
float band(float phase, float share, float pixel) {
  float fromMiddle = abs(fract(phase - share * 0.5 + 0.5) - 0.5);
  return share >= 1.0 ? 1.0 : share <= 0.0 ? 0.0 : clamp((share * 0.5 - fromMiddle) / pixel + 0.5, 0.0, 1.0);
}

vec4 shapeColor(vec2 across, vec2 down) {
  int kind = -1 - vKind.y;
  vec2 size = vFrame.xy;
  float count = vFrame.z;
  float strokeWidth = vFirstExtra.y;
  vec2 point = vec2(vUv.x - 0.5, 0.5 - vUv.y);
  float pixel = max(max(length(across * size), length(down * size)), 1e-6);
  float away = edgeDistance(kind, point, size, count, vFirstExtra.z);
  float blur = vFirstExtra.w;
  // A sharp rectangle ends with its quad, so that two side by side show no seam.
  bool sharp = (kind == 0 || kind == 3) && vFirstExtra.z <= 0.0;
  float inside = blur > 0.0 ? smoothstep(-blur, blur, -away) : sharp ? 1.0 : clamp(0.5 - away / pixel, 0.0, 1.0);

  float depth = -away;
  if (kind == 3) {
    vec2 toLine = abs(fract(vUv * count + 0.5) - 0.5) / max(count, 1.0) * size;
    depth = min(depth, min(toLine.x, toLine.y) + strokeWidth * 0.5);
  }
  float stroked = strokeWidth > 0.0 ? clamp((strokeWidth - depth) / pixel + 0.5, 0.0, 1.0) : 0.0;
  float turn = atan(point.x, point.y) / TURN - vSecondExtra.z;
  float turnPixel = pixel / (TURN * max(length(point * size), 1e-4));
  if (vSecondExtra.x > 0.0) stroked *= band(fract(turn) * vSecondExtra.x, vSecondExtra.y, turnPixel * vSecondExtra.x);
  inside *= band(vSecondExtra.w < 0.0 ? -turn : turn, abs(vSecondExtra.w), turnPixel);

  vec4 fill = vec4(vColor.rgb, 1.0) * vColor.a;
  vec4 stroke = vec4(vSecond.rgb, 1.0) * vSecond.a * stroked;
  return (stroke + fill * (1.0 - stroke.a)) * inside;
}
`;

const SLOTS = Array.from(
  { length: MAX_PICTURES - 1 },
  (_, index) => `#if PICTURES > ${index + 1}
  if (slot == ${index + 1}) return sampleFrame(uPictures[${index + 1}], vUv, vFrame, across, down);
#endif`,
).join('\n');

export const QUAD_FRAGMENT = /* glsl */ `
${COMMON}
${SAMPLING}
${LIGHTING}
${VARYINGS('in')}
out vec4 result;

#ifdef SHAPES
${SHAPES}
#endif

#if PICTURES > 0
uniform sampler2D uPictures[${MAX_PICTURES}];

vec4 sampleSlot(int slot, vec2 across, vec2 down) {
${SLOTS}
  return sampleFrame(uPictures[0], vUv, vFrame, across, down);
}

vec4 pictureColor(vec2 across, vec2 down) {
  vec4 texel = sampleSlot(vKind.y, across, down);
  vec4 color = vec4(texel.rgb / max(texel.a, 1e-5), texel.a) * vColor + vSecond;
#ifdef LIGHTS
  if ((vKind.x & ${LIT}) != 0) {
    vec3 normal = vec3(0.0);
#ifdef NORMAL_MAPS
    if (vKind.z >= 0) {
      normal = mappedNormal(sampleSlot(vKind.z, across, down), vFirstExtra.xyz, -vSecondExtra.xyz, vFromEye);
    }
#endif
    color.rgb *= lightAt(vFromEye, normal);
  }
#endif
  color = clamp(color, 0.0, 1.0);
  return vec4(color.rgb * color.a, color.a);
}
#endif

void main() {
  vec2 across = dFdx(vUv);
  vec2 down = dFdy(vUv);
  result = vec4(0.0);
#ifdef SHAPES
  if (vKind.y < 0) result = shapeColor(across, down);
#endif
#if PICTURES > 0
  if (vKind.y >= 0) result = pictureColor(across, down);
#endif
  // With premultiplied blending, colour that covers nothing is added.
  if ((vKind.x & ${ADDITIVE}) != 0) result.a = 0.0;
}
`;
