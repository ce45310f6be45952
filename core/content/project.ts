/**
 * What a project's files hold. The editor, the command line and export each have a `Project`, and ask it for
 * prefabs, component definitions and sheets; it reads each file once, until `invalidate` says that it has changed.
 *
 * The rest of this folder stands on it. `roles.ts` says, in one row for each kind of file, where its references are
 * and how it is checked. `mentions.ts` is the walk that finds them, `checker.ts` follows them and says what is wrong,
 * with the severities of `findings.ts`, and `rewrite.ts` changes them in place.
 */
import { toProblem, type Problem } from '../base/problem';
import {
  BUILT_IN_COMPONENTS,
  COMPONENTS_FILE,
  parseDeclarations,
  readDeclaredComponents,
} from '../components';
import { decodeText, encodeText } from '../json/text';
import { PrefabFiles } from '../prefab';
import { FileIndex, SETTINGS_FILES, type ProjectFiles } from '../project';
import { settingsProblems } from '../project/settings';
import {
  declaredSize,
  fitSheet,
  impliedSheet,
  isAsepritePath,
  readSheet,
  sheetPathsOf,
  type Sheet,
} from '../sheet';
import { SceneFiles } from './scene-files';

export class Project {
  readonly prefabs: PrefabFiles;
  readonly scenes: SceneFiles;
  /** The built-in components and the declared ones. The last good ones stay while their file is half written. */
  registry = BUILT_IN_COMPONENTS;
  /** The text that `registry` was read from. */
  declarations: string | undefined;
  private declarationProblems: readonly Problem[] = [];
  private settingsProblems: readonly Problem[];
  /** By image. */
  private readonly sheets = new Map<string, Sheet | 'broken' | undefined>();

  constructor(
    readonly files: ProjectFiles,
    readonly index = new FileIndex(files.list()),
  ) {
    this.prefabs = new PrefabFiles(files, index);
    this.scenes = new SceneFiles(files, index, this.prefabs);
    this.settingsProblems = settingsProblems(files);
    this.readDeclarations();
  }

  /** What is wrong with the project file, and with the project's own component definitions. */
  get problems(): Problem[] {
    return [...this.settingsProblems, ...this.declarationProblems];
  }

  /** Set if the project is of a version that this Kiln would misread, so that nothing may be made from it. */
  get refusal(): Problem | undefined {
    return this.settingsProblems.find(({ code }) => code === 'newer-version');
  }

  /** An image's sheet, fitted to the size that the image has now. */
  sheetOf(image: string): Sheet | 'broken' | undefined {
    const file = sheetPathsOf(image).find((path) => this.index.has(path));
    if (file === undefined && !isAsepritePath(image)) return undefined;
    if (this.sheets.has(image)) return this.sheets.get(image);
    try {
      const bytes = this.files.read(image);
      const sheet =
        file === undefined ? bytes && impliedSheet(bytes) : readSheet(this.files.read(file) ?? '', file);
      const size = bytes && declaredSize(bytes);
      this.sheets.set(image, size && sheet ? fitSheet(sheet, size) : sheet);
    } catch {
      this.sheets.set(image, 'broken');
    }
    return this.sheets.get(image);
  }

  /** The sheet of the image that the document `viewer` means by `texture`, unless it is broken. */
  sheetOfTexture(texture: string, viewer: string): Sheet | undefined {
    const image = this.index.resolveTexture(texture, viewer);
    const sheet = image && this.sheetOf(image.path);
    return sheet === 'broken' ? undefined : sheet;
  }

  /** Call with the files that were created, changed or deleted, once the index knows. */
  invalidate(paths: ReadonlySet<string>): void {
    this.prefabs.forget(paths);
    this.scenes.forget(paths);
    for (const image of this.sheets.keys()) {
      if ([image, ...sheetPathsOf(image)].some((path) => paths.has(path))) this.sheets.delete(image);
    }
    if (paths.has(COMPONENTS_FILE)) this.readDeclarations();
    if (SETTINGS_FILES.some((file) => paths.has(file))) this.settingsProblems = settingsProblems(this.files);
  }

  /** The project as it would be with unsaved texts saved. `textOf` answers undefined for a file that has none. */
  withTexts(textOf: (path: string) => string | undefined): Project {
    const { files } = this;
    const read = (path: string): Uint8Array | undefined => {
      const text = textOf(path) ?? (path === COMPONENTS_FILE ? this.declarations : undefined);
      return text === undefined ? files.read(path) : encodeText(text);
    };
    const edited: ProjectFiles = {
      name: files.name,
      list: () => files.list(),
      read,
      write: (writes) => files.write(writes),
    };
    return new Project(edited, this.index);
  }

  private readDeclarations(): void {
    try {
      const bytes = this.files.read(COMPONENTS_FILE);
      const text = bytes && decodeText(bytes);
      if (text !== undefined) parseDeclarations(text);
      ({ registry: this.registry, problems: this.declarationProblems } = readDeclaredComponents(text));
      this.declarations = text;
    } catch (error) {
      this.declarationProblems = [{ ...toProblem(error), file: COMPONENTS_FILE }];
    }
  }
}
