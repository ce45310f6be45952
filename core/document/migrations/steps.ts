import { LIMITS } from '../../base/limits';
import { float, formatNumber, isInteger } from '../../json/number';
import {
  isJsonArray,
  isJsonObject,
  numberOf,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../json/value';
import type { Vec3 } from '../../math/transform';
import { look } from './look';
import { numbers, without, type OldEntity } from './old-entity';

/** A tile index of five digits asks for that many names, so the total is bounded too. */
const MAX_SCENE_PALETTE_ENTRIES = 32 * LIMITS.paletteEntries;

/** What a step may do besides changing its entity. */
export interface OldScene {
  /** How many names the migration has put into palettes so far. */
  paletteEntries: number;
  /** Appends an entity under the first free id of `base`, `base-2`, `base-3`… */
  append(base: string, entity: JsonObject): void;
}

const SPRITE = 'sindri.sprite';
const TILEMAP = 'sindri.tilemap';
const CAMERA = 'sindri.camera';
const ANIMATION = 'sindri.sprite_animation';
const UI_TEXT = 'sindri.ui.text';
const ENVIRONMENT = 'sindri.environment';

/** The step at index n takes version n + 1 to the next. */
export const STEPS: readonly ((entity: OldEntity, scene: OldScene) => void)[] = [
  mergeTransforms,
  moveDepthToZ,
  nameSheetFrames,
  namespaceComponents,
  aimCameras,
  dropOrthographicCameras,
  separateScreenUi,
  measureTextInOverlayUnits,
  makeSunAnEntity,
];

function mergeTransforms(entity: OldEntity): void {
  const { transform_2d: flat, transform_3d: spatial } = entity.json;
  entity.json = without(entity.json, 'transform_2d');
  if (flat == null) return;
  if (spatial != null) throw entity.refusal('it has both transform_2d and transform_3d', ['transform_2d']);
  const parts = isJsonObject(flat) ? flat : {};
  const half = (numberOf(parts.rotation_radians) ?? 0) / 2;
  const transform = {
    position: [...(numbers(parts.position, 2) ?? [0, 0]), 0],
    rotation: [0, 0, Math.sin(half), Math.cos(half)],
    scale: [...(numbers(parts.scale, 2) ?? [1, 1]), 1],
  };
  entity.json = { ...entity.json, transform_3d: transform };
}

function moveDepthToZ(entity: OldEntity): void {
  const sprite = entity.component(SPRITE);
  if (sprite?.depth === undefined) return;
  entity.setComponent(SPRITE, without(sprite, 'depth'));
  const depth = numberOf(sprite.depth);
  if (depth === undefined || sprite.space === 'world') return;
  const { position } = entity.transform;
  if (position != null && !isJsonArray(position)) return;
  const [x = 0, y = 0, , ...rest] = position ?? [];
  entity.setTransformPart('position', [x, y, -depth, ...rest]);
}

function nameSheetFrames(entity: OldEntity, scene: OldScene): void {
  const sprite = entity.component(SPRITE);
  if (sprite?.uv_rect !== undefined) {
    const frame = frameOfRect(entity, sprite.uv_rect);
    const named = frame !== undefined &&
      typeof sprite.texture === 'string' && { texture: `${sprite.texture}#${frame}` };
    entity.setComponent(SPRITE, { ...without(sprite, 'uv_rect'), ...named });
  }

  const animation = entity.component(ANIMATION);
  if (animation) {
    const { clips } = animation;
    const named = isJsonObject(clips) && {
      clips: Object.fromEntries(Object.entries(clips).map(([name, clip]) => [name, nameClipFrames(clip)])),
    };
    entity.setComponent(ANIMATION, { ...without(animation, 'sheet'), ...named });
  }

  const tilemap = entity.component(TILEMAP);
  if (tilemap) {
    let largest = -1;
    for (const tile of isJsonArray(tilemap.tiles) ? tilemap.tiles : []) {
      if (isInteger(tile)) largest = Math.max(largest, tile.valueOf());
    }
    if (largest >= LIMITS.paletteEntries) {
      throw entity.refusal(`the tile index ${largest} is too large`, ['components', TILEMAP, 'tiles']);
    }
    scene.paletteEntries += largest + 1;
    if (scene.paletteEntries > MAX_SCENE_PALETTE_ENTRIES) {
      const cause = `the scene's palettes would hold more than ${MAX_SCENE_PALETTE_ENTRIES.toLocaleString('en')} names`;
      throw entity.refusal(cause, ['components', TILEMAP, 'tiles']);
    }
    const palette = Array.from({ length: largest + 1 }, (_, index) => String(index));
    entity.setComponent(TILEMAP, { ...without(tilemap, 'sheet_columns', 'sheet_rows'), palette });
  }
}

/** The index of the grid cell that a rectangle covers, or undefined for the whole texture. */
function frameOfRect(entity: OldEntity, rect: Json): number | undefined {
  if (!isJsonArray(rect)) return undefined;
  const near = (value: number, target: number): boolean => Math.abs(value - target) <= 1e-4;
  const [x, y, width, height] = numbers(rect, 4) ?? [0, 0, 0, 0];
  if (near(x, 0) && near(y, 0) && near(width, 1) && near(height, 1)) return undefined;
  const cell = [1 / width, x / width, y / height];
  if (
    width <= 0 ||
    height <= 0 ||
    !cell.every((value) => Math.round(value) >= 0 && near(value, Math.round(value)))
  ) {
    throw entity.refusal('its uv_rect is not one cell of an even grid', ['components', SPRITE, 'uv_rect']);
  }
  const [columns, column, row] = cell.map(Math.round);
  return row * columns + column;
}

function nameClipFrames(clip: Json): Json {
  if (!isJsonObject(clip) || !isJsonArray(clip.frames)) return clip;
  const frames = clip.frames.map((frame) =>
    isInteger(frame) && frame.valueOf() >= 0 ? formatNumber(frame) : frame,
  );
  return { ...clip, frames };
}

function namespaceComponents(entity: OldEntity): void {
  entity.renameComponent('sindri.grid_navigation', 'sindri.grid.navigation');
  entity.renameComponent('sindri.grid_occupant', 'sindri.grid.occupant');
  entity.renameComponent(ANIMATION, 'sindri.animation.sprite');
  entity.renameComponent('sindri.audio', 'sindri.audio.source');
}

function aimCameras(entity: OldEntity): void {
  const camera = entity.component(CAMERA);
  if (camera?.projection !== 'perspective') return;
  const rotation = look(
    vector(entity, entity.transform.position, [0, 0, 0], ['transform_3d', 'position']),
    vector(entity, camera.target, [0, 0, 0], ['components', CAMERA, 'target']),
    vector(entity, camera.up, [0, 1, 0], ['components', CAMERA, 'up']),
  );
  entity.setComponent(CAMERA, without(camera, 'target', 'up'));
  entity.setTransformPart('rotation', rotation);
}

function dropOrthographicCameras(entity: OldEntity): void {
  if (entity.component(CAMERA)?.projection === 'orthographic') entity.removeComponent(CAMERA);
}

function separateScreenUi(entity: OldEntity): void {
  entity.renameComponent('sindri.text', UI_TEXT);

  const tilemap = entity.component(TILEMAP);
  if (tilemap) {
    if (tilemap.space !== 'world') {
      throw entity.refusal('its tilemap\'s space is not "world"', ['components', TILEMAP, 'space']);
    }
    entity.setComponent(TILEMAP, without(tilemap, 'space'));
  }

  const sprite = entity.component(SPRITE);
  if (sprite?.space === 'world') return entity.setComponent(SPRITE, without(sprite, 'space', 'anchor'));
  if (sprite?.space !== undefined) entity.setComponent(SPRITE, without(sprite, 'space'));
  entity.renameComponent(SPRITE, 'sindri.ui.image');
}

function measureTextInOverlayUnits(entity: OldEntity): void {
  const UNITS_PER_PIXEL = 2 / 720;
  for (const field of ['font_size', 'line_height']) {
    const text = entity.component(UI_TEXT);
    const pixels = numberOf(text?.[field]);
    if (pixels !== undefined)
      entity.setComponent(UI_TEXT, { ...text, [field]: float(pixels * UNITS_PER_PIXEL) });
  }
}

function makeSunAnEntity(entity: OldEntity, scene: OldScene): void {
  const environment = entity.component(ENVIRONMENT);
  const light = environment?.directional;
  if (!environment || light === undefined) return;
  const path = ['components', ENVIRONMENT, 'directional'];
  if (!isJsonObject(light)) throw entity.refusal('its directional light is not an object', path);
  const intensity = light.intensity === undefined ? 0 : numberOf(light.intensity);
  if (intensity === undefined) throw entity.refusal('its intensity is not a number', [...path, 'intensity']);
  entity.setComponent(ENVIRONMENT, without(environment, 'directional'));
  if (intensity <= 0) return;
  const direction = vector(entity, light.direction, [-0.45, -1, -0.35], [...path, 'direction']);
  const color = light.color === undefined ? [float(1), 0.95, 0.86] : light.color;
  scene.append('sun', {
    name: 'Sun',
    transform_3d: { position: [0, 10, 0], rotation: look([0, 0, 0], direction, [0, 1, 0]) },
    components: { 'sindri.light': { kind: 'directional', color, intensity: float(intensity) } },
  });
}

function vector(entity: OldEntity, value: Json | undefined, fallback: Vec3, path: JsonPath): Vec3 {
  if (value === undefined) return fallback;
  const values = numbers(value, 3);
  if (!values) throw entity.refusal(`its ${path.at(-1)} is not three numbers`, path);
  return [values[0], values[1], values[2]];
}
