import { KilnError, toProblem } from '../../base/problem';
import { Signal } from '../../base/signal';
import {
  BUILT_IN_COMPONENTS,
  COMPONENTS_FILE,
  declareComponent,
  parseDeclarations,
  readDeclaredComponents,
} from '../../components';
import { parseJson } from '../../json/parse';
import { decodeText, encodeText } from '../../json/text';
import { withKey, type Json, type JsonObject } from '../../json/value';
import type { FileBatch } from '../hooks';
import type { Workspace } from '../workspace';

/** The component definitions in force: the built-in ones, and those of the project's components file. */
export class ProjectComponents {
  registry = BUILT_IN_COMPONENTS;
  /** After `registry` was replaced. */
  readonly changed = new Signal();
  private text: string | undefined;

  constructor(private readonly workspace: Workspace) {
    this.reload();
    workspace.hooks.attached.on(() => workspace.emit('components.declared', { text: this.text }));
  }

  filesChanged({ paths }: FileBatch): void {
    if (paths.has(COMPONENTS_FILE)) this.reload();
  }

  /** Writes one declaration into the file, or removes it. The rest of the file is kept. */
  declare(type: string, declaration: Json | undefined): void {
    if (declaration !== undefined) declareComponent(type, declaration);
    let text: string;
    try {
      text = this.read() ?? '{}';
    } catch (error) {
      throw new KilnError('invalid-declaration', `Mend this file first. ${toProblem(error).message}`, {
        file: COMPONENTS_FILE,
      });
    }
    const root = {
      ...(parseJson(text) as JsonObject),
      components: withKey(parseDeclarations(text), type, declaration),
    };
    // Not the canonical writer, which sorts keys: the inspector shows fields in the order of the file.
    this.workspace.writeFiles([
      { path: COMPONENTS_FILE, content: [encodeText(`${JSON.stringify(root, null, 2)}\n`)] },
    ]);
  }

  /** Throws if the file is there but is not a components file. */
  private read(): string | undefined {
    const bytes = this.workspace.files.read(COMPONENTS_FILE);
    const text = bytes && decodeText(bytes);
    if (text !== undefined) parseDeclarations(text);
    return text;
  }

  private reload(): void {
    try {
      this.text = this.read();
    } catch (error) {
      // The last good definitions stay while the file is half written.
      this.workspace.setProblems('components', [{ ...toProblem(error), file: COMPONENTS_FILE }]);
      return;
    }
    const { registry, problems } = readDeclaredComponents(this.text);
    this.registry = registry;
    this.workspace.setProblems('components', problems);
    this.workspace.emit('components.declared', { text: this.text });
    this.changed.emit();
  }
}
