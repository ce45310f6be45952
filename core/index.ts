// The `kiln` library: what it takes to load, edit, build and run a scene, with no DOM and no Electron.
// A name here is a promise. It needs a doc comment where it is declared, and `npm run api` records its type.

// Errors
export { formatProblem, KilnError } from './base/problem';
export type { Place, Problem } from './base/problem';

// JSON that keeps its numbers as they were written
export { ExactNumber, numberOf } from './json/value';
export type { Json, JsonObject } from './json/value';
export { float } from './json/number';
export { parseJson } from './json/parse';
export { stringifyJson } from './json/stringify';

// Scene and prefab files
export { emptyDocument, readDocument, validateDocument, writeDocument } from './document';
export type { DocumentKind, EntityDocument, ReadOptions, ReadResult, SceneDocument } from './document';
export { LIMITS } from './base/limits';

// A project's files
export { FileIndex, MemoryFiles } from './project';
export type { ProjectFiles } from './project';

// Transforms
export { composeTransforms, IDENTITY, transformPoint } from './math';
export { angle2d, position2d, scale2d, withAngle2d, withPosition2d, withScale2d } from './math';
export type { Quat, Transform3D, Vec2, Vec3 } from './math';

// Components
export {
  BUILT_IN_COMPONENTS,
  ComponentRegistry,
  defineComponent,
  f,
  readDeclaredComponents,
  readValue,
} from './components';
export type { ComponentDefinition, Field } from './components';

// Entities, edits and undo
export { World } from './world';
export type { ChangeTracker, Entity, EntityChange, Handle } from './world';
export { CommandHistory, Transaction } from './history';
export type { StepOptions } from './history';

// Prefabs
export {
  collapseWorld,
  expandDocument,
  listOverrides,
  loadWorld,
  PrefabLibrary,
  projectLibrary,
  spawnPrefab,
  unpackInstance,
} from './prefab';
export type { PrefabSource } from './prefab';

// Builds
export { notePreview, ownerOf, reconcile, run, sourceOf, takePreview } from './build';
export type { BuildRecord, CaptureScope } from './build';

// The game
export { Engine, LifecycleError, ManualClock, millisecondClock } from './time';
export type { Clock, Simulation } from './time';
export { Game, Input } from './play';
export type { GameOptions } from './play';

export * from './deprecated';
