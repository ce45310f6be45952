import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, SIXTH_TURN } from '../../../../core/sheet';
import { MAX_PICTURES } from './quad-glsl';
import { COMMON, LIGHTING, SAMPLING } from './shared-glsl';

const TILES = /* glsl */ `
uniform highp sampler2D uData;
uniform highp sampler2D uPalette;
uniform mat4 uModel;
// First column and row, then how many of each.
uniform vec4 uWindow;
// Cell width and height, columns of the map, and entries of the palette.
uniform vec4 uMap;

// −1 for an empty cell.
int entryAt(ivec2 cell) {
  float value = fetch(uData, cell.y * int(uMap.z) + cell.x).r;
  return value > uMap.w ? -1 : int(value) - 1;
}

// Clockwise, with +Y up.
mat2 turnOf(int flips) {
  float angle = float(flips / ${SIXTH_TURN}) * radians(60.0);
  return mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
}
`;

/**
 * With FILLS_CELLS the whole window is one quad and each pixel looks its tile up, so there can be no seam and
 * the cost follows the pixels. Otherwise each cell of the window gets a quad, back to front.
 */
export const TILE_VERTEX = /* glsl */ `
${COMMON}
${TILES}
// The first cell's centre, the steps per column and per row, and the shift of staggered lines, all in cells.
uniform vec4 uSteps;
uniform vec4 uOrigin;
// Whether rows or columns are staggered, and the parity of the shifted ones.
uniform vec3 uStagger;
uniform vec4 uArt;
// Only cells whose centres lie between these heights are drawn.
uniform vec2 uBand;
out vec2 vPlace;
out vec3 vFromEye;
flat out int vEntry;

void main() {
  int vertex = gl_VertexID % 6;
  vec2 corner = vec2((0x1A >> vertex) & 1, (0x34 >> vertex) & 1);
#ifdef FILLS_CELLS
  vPlace = uWindow.xy + uWindow.zw * corner;
  vec2 point = vec2(vPlace.x, -vPlace.y);
  vEntry = 0;
#else
  int count = int(uWindow.z);
  ivec2 cell = ivec2(gl_VertexID / 6 % count, gl_VertexID / 6 / count);
  if (uStagger.y > 0.0) {
    // In a row of staggered columns, the raised ones are behind the lowered ones.
    int firstRaised = (int(uWindow.x) + int(uStagger.z) + 1) & 1;
    int raised = (count - firstRaised + 1) / 2;
    cell.x = cell.x < raised ? firstRaised + cell.x * 2 : 1 - firstRaised + (cell.x - raised) * 2;
  }
  cell += ivec2(uWindow.xy);
  vEntry = entryAt(cell);
  vec2 shifted = vec2(equal(cell.yx & 1, ivec2(uStagger.z))) * uStagger.xy;
  vec2 centre = uOrigin.xy + uSteps.xy * float(cell.x) + uSteps.zw * float(cell.y) + uOrigin.zw * shifted;
  if (vEntry < 0 || centre.y < uBand.x || centre.y > uBand.y) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  int flips = int(fetch(uPalette, vEntry * 2 + 1).x);
  vec2 size = (flips & ${FLIP_DIAGONAL}) != 0 ? uArt.wz * uMap.yx / uMap.xy : uArt.zw;
  vec2 point = centre + (uArt.xy + size * vec2(corner.x, 1.0 - corner.y));
  if (flips >= ${SIXTH_TURN}) {
    vec2 middle = centre + uArt.xy + size / 2.0;
    point = middle + turnOf(flips) * ((point - middle) * uMap.xy) / uMap.xy;
  }
  vPlace = corner;
#endif
  vFromEye = (uModel * vec4(point * uMap.xy, 0.0, 1.0)).xyz;
  gl_Position = project(vFromEye);
}
`;

export const TILE_FRAGMENT = /* glsl */ `
${COMMON}
${SAMPLING}
${LIGHTING}
${TILES}
uniform sampler2D uPictures[${MAX_PICTURES}];
uniform vec4 uTint;
in vec2 vPlace;
in vec3 vFromEye;
flat in int vEntry;
out vec4 result;

// From a direction on the map to the same direction in the art.
vec2 unflip(vec2 direction, int flips) {
  direction *= vec2((flips & ${FLIP_X}) != 0 ? -1.0 : 1.0, (flips & ${FLIP_Y}) != 0 ? -1.0 : 1.0);
  return (flips & ${FLIP_DIAGONAL}) != 0 ? direction.yx : direction;
}

void main() {
  vec2 across = dFdx(vPlace);
  vec2 down = dFdy(vPlace);
#ifdef FILLS_CELLS
  vec2 cell = clamp(floor(vPlace), uWindow.xy, uWindow.xy + uWindow.zw - 1.0);
  int entry = entryAt(ivec2(cell));
  if (entry < 0) discard;
  vec2 within = vPlace - cell;
#else
  int entry = vEntry;
  vec2 within = vPlace;
#endif
  vec4 frame = fetch(uPalette, entry * 2);
  int flips = int(fetch(uPalette, entry * 2 + 1).x);
  vec2 uv = frame.xy + frame.zw * (unflip(within - 0.5, flips) + 0.5);
  across = unflip(across, flips) * frame.zw;
  down = unflip(down, flips) * frame.zw;
  vec4 texel = sampleFrame(uPictures[0], uv, frame, across, down);
  if (frame.z == 0.0) {
    ivec2 square = ivec2(within * 4.0);
    texel = ((square.x + square.y) & 1) == 0 ? vec4(0.88, 0.25, 0.78, 1.0) : vec4(0.21, 0.13, 0.23, 1.0);
  }
  result = texel * vec4(uTint.rgb, 1.0) * uTint.a;
#ifdef LIGHTS
  vec3 normal = vec3(0.0);
#ifdef NORMAL_MAPS
  vec2 right = unflip(vec2(1.0, 0.0), flips);
  vec2 below = unflip(vec2(0.0, 1.0), flips);
  mat2x3 axes = mat2x3(uModel[0].xyz, uModel[1].xyz) * turnOf(flips);
  vec3 alongU = axes * vec2(right.x, -below.x);
  vec3 alongV = axes * vec2(right.y, -below.y);
  normal = mappedNormal(sampleFrame(uPictures[1], uv, frame, across, down), alongU, -alongV, vFromEye);
#endif
  result.rgb *= lightAt(vFromEye, normal);
#endif
  result.rgb = min(result.rgb, result.a);
}
`;
