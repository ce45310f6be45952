import { toProblem, type Problem } from '../../../core/base/problem';
import {
  COMPONENTS_FILE,
  describeIssue,
  formatPath,
  isComponentKey,
  listReferences,
  readDeclaredComponents,
  type ComponentRegistry,
  type Reference,
} from '../../../core/components';
import { DocumentLocator, readDocument, type SceneDocument } from '../../../core/document';
import type { JsonObject, JsonPath } from '../../../core/json/value';
import { loadWorld, prefabProblems, projectLibrary, resolveEntityReference } from '../../../core/prefab';
import { FileIndex } from '../../../core/project';
import { DiskFiles } from '../../project/disk-files';
import { AssetCheck, assetReferences } from './asset-check';
import { checkProjectFiles } from './project-file-check';
import { noSuchFile, readNamedDocument } from './read';

/** A problem, and where in its entity it lies. */
interface Finding extends Problem {
  readonly path?: JsonPath;
}

interface ReadFile {
  readonly bytes: Uint8Array;
  readonly document: SceneDocument;
}

/** Checks documents against the project round them: its prefabs, its assets and its component definitions. */
export class ProjectCheck {
  readonly files: DiskFiles;
  readonly index: FileIndex;
  /** What is wrong with the project file, and with the project's own component definitions. */
  readonly problems: readonly Problem[];
  readonly assets: AssetCheck;
  private readonly registry: ComponentRegistry;
  private readonly prefabs = new Map<string, ReadFile | undefined>();

  constructor(root: string) {
    this.files = new DiskFiles(root);
    this.index = new FileIndex(this.files.list());
    this.assets = new AssetCheck(this.files, this.index);
    const { registry, problems } = readDeclaredComponents(this.files.read(COMPONENTS_FILE));
    this.registry = registry;
    this.problems = [...checkProjectFiles(this.files), ...problems];
  }

  /** Everything wrong with one scene or prefab. */
  checkDocument(file: string): Problem[] {
    try {
      const bytes = this.files.read(file);
      if (!bytes) throw noSuchFile(file);
      const { document, warnings } = readNamedDocument(bytes, file);
      return [...warnings, ...located(this.inspect(document, file), bytes, file)];
    } catch (error) {
      return [toProblem(error, { file })];
    }
  }

  /**
   * Warns of the prefabs and images that are not there, and of paths in the wrong letter case: in a document,
   * its overrides and the prefabs that it reaches. Nothing is expanded. `except` leaves out what the caller reports.
   */
  missingFiles(document: SceneDocument, bytes: Uint8Array, file: string, except?: 'prefabs'): Problem[] {
    const problems: Problem[] = [];
    const reached = new Map([[file, { document, bytes }]]);
    for (const [holder, { document, bytes }] of reached) {
      const findings: Finding[] = [];
      for (const { entity, path, reference } of assetReferences(document, this.registry)) {
        const problem = this.assets.locate(reference, file);
        const isPrefab = path[0] === 'prefab' && path[1] === 'source';
        const isListed = problem?.severity === 'error' && !(isPrefab && except === 'prefabs');
        if (problem && (isListed || problem.code === 'wrong-case'))
          findings.push({ ...problem, entity, path });
        const inner = isPrefab ? this.index.resolve(reference.value, file)?.path : undefined;
        const read = inner === undefined || reached.has(inner) ? undefined : this.readPrefab(inner);
        if (read) reached.set(inner!, read);
      }
      for (const problem of located(findings, bytes, holder))
        problems.push({ ...problem, severity: 'warning' });
    }
    return problems;
  }

  /** Undefined for one that cannot be read, which is not a missing file. */
  private readPrefab(file: string): ReadFile | undefined {
    if (this.prefabs.has(file)) return this.prefabs.get(file);
    try {
      const bytes = this.files.read(file)!;
      this.prefabs.set(file, { bytes, document: readDocument(bytes, { file, kind: 'prefab' }).document });
    } catch {
      this.prefabs.set(file, undefined);
    }
    return this.prefabs.get(file);
  }

  private inspect(document: SceneDocument, file: string): Finding[] {
    const library = projectLibrary(this.files, this.index, file);
    const findings: Finding[] = prefabProblems(document, library).map((problem) => ({
      ...problem,
      path: problem.code === 'missing-parent' ? ['parent'] : ['prefab', 'source'],
    }));
    for (const { id, prefab } of document.entities) {
      const problem = prefab && this.assets.locate({ value: prefab.source, asset: 'prefab' }, file);
      if (problem?.severity === 'warning')
        findings.push({ ...problem, entity: id, path: ['prefab', 'source'] });
    }

    let world;
    try {
      world = loadWorld(document, library);
    } catch (error) {
      return findings.some(({ severity }) => severity === 'error')
        ? findings
        : [...findings, toProblem(error)];
    }
    let sound: JsonObject | undefined;
    for (const { id: entity, handle, components } of world.entities()) {
      if (components === sound) continue;
      const before = findings.length;
      for (const key of Object.keys(components)) {
        if (key.includes('#') && !isComponentKey(key)) {
          const message = `The part name in "${key}" may hold only A to Z, a to z, digits, _ and -.`;
          findings.push({
            severity: 'warning',
            code: 'component-key',
            message,
            entity,
            path: ['components', key],
          });
        }
        for (const issue of this.registry.validate(key, components[key])) {
          const path = ['components', key, ...issue.path];
          findings.push({
            severity: 'error',
            code: 'invalid-component',
            message: `${describeIssue(key, issue)}.`,
            entity,
            path,
          });
        }
      }
      const references = listReferences(this.registry, components);
      for (const reference of references) {
        const problem =
          reference.kind === 'asset'
            ? this.assets.check(reference, file)
            : resolveEntityReference(world, handle, reference.value) === undefined &&
              danglingReference(reference);
        if (problem) findings.push({ ...problem, entity, path: pathOf(reference) });
      }
      if (findings.length === before && references.every(({ kind }) => kind === 'asset')) sound = components;
    }
    return findings;
  }
}

function pathOf({ component, path }: Reference): JsonPath {
  return ['components', component, ...path];
}

function danglingReference({ component, path, value }: Reference): Problem {
  const message = `${component}: ${formatPath(path)} names "${value}", which is not in this document.`;
  return { severity: 'warning', code: 'missing-entity', message };
}

/** One line for each distinct fault, at the first entity that has it. */
function located(findings: readonly Finding[], bytes: Uint8Array, file: string): Problem[] {
  const faults = new Map<string, { first: Finding; entities: Set<string | undefined> }>();
  for (const finding of findings) {
    const key = `${finding.file} ${finding.message}`;
    if (!faults.has(key)) faults.set(key, { first: finding, entities: new Set() });
    faults.get(key)!.entities.add(finding.entity);
  }
  const locator = new DocumentLocator(bytes, file);
  return Array.from(faults.values(), ({ first: { path, ...problem }, entities }) => {
    const { entity, message } = problem;
    const others = entities.size > 1 ? ` and ${entities.size - 1} more` : '';
    const named = entity === undefined || (others === '' && message.includes(`"${entity}"`));
    return locator.locate(
      { file, ...problem, message: named ? message : `Entity "${entity}"${others}: ${message}` },
      path,
    );
  });
}
