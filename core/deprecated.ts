// Names that version 0.1 exported by accident. Programs may use them, so each keeps working: when one is renamed,
// export it here under its old name, and when Kiln no longer needs one, move its code here. The library's build
// marks them all as deprecated.
import type { EntityContent } from './document';
import { readField as readFieldPath, type FieldPath } from './fields';
import type { Json } from './json/value';
import { IDENTITY } from './math';

export { checkLimit, limitError } from './base/limits';
export { toProblem } from './base/problem';
export {
  BUILDER,
  buildWarnings,
  builtIds,
  InputReader,
  isTarget,
  listNotes,
  listPins,
  noteHandEdits,
  originalPlace,
  rebuild,
  remapBuilds,
  ScriptCompiler,
} from './build';
export type {
  BuildContext,
  BuildInputs,
  BuildLog,
  BuildOutput,
  CompiledModule,
  FieldEdit,
  Lifecycle,
  Lifecycles,
  NoteRow,
  ParamSpec,
  PinRow,
  Placement,
  Program,
  RebuildResult,
  ReconcileOptions,
  Sandbox,
  Target,
} from './build';
export {
  ANCHORS,
  ASSET_KINDS,
  burst,
  camera,
  cameraBehavior,
  CATEGORIES,
  childField,
  collider,
  colliderPieces,
  COMPONENTS_FILE,
  componentType,
  createValue,
  decayScript,
  declareComponent,
  defaultValue,
  describeIssue,
  editPayload,
  fieldAt,
  fieldType,
  formatPath,
  formOf,
  FREE_JSON,
  freeComponentKey,
  gridPlacement,
  hingeJoint,
  isComponentKey,
  kilnBuilder,
  kilnOutline,
  kilnParallax,
  kilnScript,
  kilnSprite,
  kilnTilemap,
  labelOf,
  light,
  listReferences,
  meansEntity,
  mesh,
  model,
  numberIssue,
  parseDeclarations,
  payloadTypes,
  physicsWorld,
  presentValue,
  respellAsset,
  rewriteReferences,
  rigidBody,
  shape,
  spellValue,
  sprite,
  spriteAnimation,
  startingMembers,
  tags,
  tileGrid,
  tilemap,
  tileVolume,
  uiBox,
  uiButton,
  uiDropdown,
  uiGrid,
  uiImage,
  uiLayout,
  uiOption,
  uiScroll,
  uiShape,
  uiSlider,
  uiText,
  uiTextInput,
  uiToggle,
  validateValue,
  voxelWorld,
  withFieldValue,
  withRequired,
  worldText,
} from './components';
export type {
  Anchor,
  AssetField,
  AssetKind,
  BooleanField,
  ChoiceField,
  ColliderPiece,
  ColorField,
  ComponentDescription,
  ComponentRules,
  ComponentValue,
  DeclaredComponents,
  EitherField,
  EntityField,
  FieldIssue,
  FieldOptions,
  Fields,
  JsonField,
  ListField,
  MapField,
  NumberField,
  NumberRange,
  ObjectField,
  PayloadAction,
  Reference,
  Rewriter,
  Rgb,
  Rgba,
  TextField,
  Typed,
  TypeOptions,
  UnionField,
  ValueOf,
  VectorField,
  WalkOptions,
} from './components';
export {
  describePath,
  documentKindOf,
  DocumentLocator,
  DocumentWriter,
  FORMAT_VERSION,
  isValidId,
} from './document';
export type { DocumentMetadata, EntityContent, EntityOverride, PrefabReference } from './document';
export { collectGame, type GameFiles } from './export';
export { applyCommand, DEFAULT_HISTORY_LIMIT } from './history';
export type { HistoryEntry, OtherFields, StateNumbers, WorldCommand } from './history';
export { concatBytes as joinBytes } from './json/text';
export {
  float32Digits,
  float32Places,
  formatFloat32,
  formatFloat64,
  formatNumber,
  isInteger,
  numberFromToken,
  POWERS_OF_TEN,
} from './json/number';
export { readJsonFile } from './json/parse';
export { formatJson } from './json/stringify';
export {
  EMPTY_OBJECT,
  getKey,
  getPath,
  isEmptyObject,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  setKey,
  withKey,
} from './json/value';
export type { JsonArray, JsonPath } from './json/value';
export {
  add,
  AXES,
  distance2d,
  dot,
  eulerFromQuat,
  FLAT_SCALE,
  inverseTransformPoint,
  invertQuat,
  isFiniteTransform,
  isUnturned,
  keepPose,
  mapAxes,
  multiplyQuats,
  normaliseQuat,
  quatFromAngle,
  quatFromEuler,
  rebase,
  relativeTransform,
  rotateVector,
  roundTransform,
  sameNumbers,
  simplestNear,
  subtract,
  tidyRotation,
  times,
  transformsEqual,
} from './math';
export { solidTileOutlines } from './play';
export type { Keys } from './play';
export { isFieldWithin, type FieldPath as OverrideField } from './fields';
export {
  applyPatch,
  collapseEntity,
  collapseSubtrees,
  diffPatch,
  insertEntities,
  instanceRootOf,
  isInner,
  isInstanceRoot,
  membersOf,
  prefabProblems,
  prefabsWithin,
  reloadInstance,
  resolveEntityReference,
  restateEntity,
  syncWorld,
  withWorldTransforms,
} from './prefab';
export type {
  InstanceRoot,
  Override,
  PrefabLoader,
  SpawnedPrefab,
  SpawnOptions,
  UnpackOptions,
} from './prefab';
export {
  extensionOf,
  fileKindOf,
  fileNameOf,
  folderOf,
  foldersUpFrom,
  isBuiltInAsset,
  isBuiltInAsset as isVirtualAsset,
  isInside,
  joinPath,
  normalisePath,
  stemOf,
} from './project';
export type { FileKind, FileWrite, ResolvedAsset } from './project';
export { FixedStepper } from './time';
export type { EngineState, Frame, TimeOptions, TimeScale } from './time';
export { closest, displayName, slotOf, topmost } from './world';
export type {
  EntityFields,
  InstanceDocument,
  InstanceState,
  PathPatch,
  Prefab,
  PrefabEntity,
  PrefabLink,
  PrefabTree,
  Stray,
  WorldHeader,
} from './world';

/** The value at a field. A transform's numbers have all the digits of their 32-bit floats. */
export function readField(entity: EntityContent | undefined, field: FieldPath): Json | undefined {
  if (!entity || field.kind !== 'transform' || field.part === 'zLocked') return readFieldPath(entity, field);
  const { position, rotation, scale, zLocked = false } = entity.transform ?? IDENTITY;
  return field.part
    ? { position, rotation, scale }[field.part]
    : { position, rotation, scale, z_locked: zLocked };
}
