import { checkLimit } from '../base/limits';
import { KilnError, toProblem, type Problem } from '../base/problem';
import { isInteger } from '../json/number';
import { JsonReader } from '../json/reader';
import { Slot } from '../json/slot';
import { toUtf8 } from '../json/text';
import { isJsonObject, type Json } from '../json/value';
import { DocumentDecoder } from './decode';
import { EntityReader } from './entity-reader';
import { describeValue, Fault } from './fault';
import { documentKindOf, FORMAT_VERSION } from './kind';
import { DocumentLocator } from './locate';
import { migrateScene } from './migrations';
import type { DocumentKind, SceneDocument } from './types';
import { findFaults } from './validate';

/** What `readDocument` needs to know beyond the text. */
export interface ReadOptions {
  /** Named in problems. Its extension gives the kind. */
  readonly file?: string;
  /** Wins over the extension. With neither, the document is a scene. */
  readonly kind?: DocumentKind;
  /** Lets a broken hierarchy through, for one side of a conflict that a merge will put right. */
  readonly allowBrokenHierarchy?: boolean;
}

/** A document in the current format, with what reading it found. */
export interface ReadResult {
  readonly document: SceneDocument;
  /** The version that the file declared, before migration. */
  readonly version: number;
  readonly warnings: Problem[];
}

const HIERARCHY_FAULTS = ['missing-parent', 'cycle', 'prefab-root'];

/** Parses, migrates and validates a document. Throws a KilnError with the line and column of the first fault. */
export function readDocument(source: Uint8Array | string, options: ReadOptions = {}): ReadResult {
  const { file } = options;
  const kind = options.kind ?? documentKindOf(file ?? '') ?? 'scene';
  checkLimit('fileBytes', source.length, { file, line: 1, column: 1 });
  const bytes = toUtf8(source, file);
  const locator = new DocumentLocator(bytes, file);
  const located = ({ code, message, path, place }: Fault): KilnError =>
    new KilnError(code, message, { ...locator.placeOf(path), ...place });

  const reader = new JsonReader(bytes, { file });
  const decoder = new DocumentDecoder();
  try {
    const root = reader.read(() => documentShape(kind, decoder), 'entities');
    if (!isJsonObject(root)) {
      throw new Fault(
        'wrong-type',
        `A ${kind} must be a JSON object, but this is ${describeValue(root)}.`,
        [],
      );
    }
    const version = checkVersion(root.format_version, kind);
    const document = decoder.finish(
      version < FORMAT_VERSION[kind] ? migrateScene(root, version) : root,
      kind,
    );
    for (const fault of findFaults(document)) {
      if (!options.allowBrokenHierarchy || !HIERARCHY_FAULTS.includes(fault.code)) throw fault;
    }
    const warnings = decoder.warnings.map((fault): Problem => ({
      ...toProblem(located(fault)),
      severity: 'warning',
    }));
    return { document, version, warnings: [...reader.warnings, ...warnings] };
  } catch (error) {
    throw error instanceof Fault ? located(error) : error;
  }
}

/** Throws if a document's text has more values or parts than `readDocument` takes. It keeps none of its entities. */
export function checkCounts(bytes: Uint8Array): void {
  new JsonReader(bytes).checkCounts(() => documentShape('scene', new DocumentDecoder()));
}

/** What the JSON reader is told about the format. */
function documentShape(kind: DocumentKind, decoder: DocumentDecoder): Slot {
  const root = new Slot();
  const entities = root.member('entities');
  const entity = entities.item();
  const transform = entity.member('transform_3d');
  const prefab = entity.member('prefab');
  for (const slot of [root, root.member('metadata'), entity, transform, prefab, prefab.member('overrides')]) {
    slot.uniqueKeys = true;
  }
  for (const key of ['position', 'rotation', 'scale']) transform.member(key).plainNumbers = true;
  const entityReader = new EntityReader(entity, decoder);
  // With nothing to migrate, each entity is decoded as it is read, and its JSON never piles up.
  root.member('format_version').observe = (version) => {
    if (version === FORMAT_VERSION[kind]) entities.consume = (reader) => entityReader.read(reader);
  };
  return root;
}

function checkVersion(declared: Json | undefined, kind: DocumentKind): number {
  const path = ['format_version'];
  const newest = FORMAT_VERSION[kind];
  if (!isInteger(declared) || declared.valueOf() < 1) {
    const message = `format_version must be an integer from 1 up, but it is ${describeValue(declared)}.`;
    throw new Fault('bad-version', message, path);
  }
  const version = declared.valueOf();
  if (version > newest) {
    const message = `This ${kind} has format version ${version}, newer than the ${newest} that this Kiln reads. Update Kiln to open it.`;
    const mayBeScene = kind === 'prefab' && version <= FORMAT_VERSION.scene;
    const hint = mayBeScene ? ' If it is a scene, its name must end in .scene.' : '';
    throw new Fault('newer-version', message + hint, path);
  }
  return version;
}
