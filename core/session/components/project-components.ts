import { KilnError, toProblem } from '../../base/problem';
import { Signal } from '../../base/signal';
import {
  COMPONENTS_FILE,
  declarationsFile,
  declareComponent,
  declareEnum,
  parseDeclarations,
  type ComponentRegistry,
} from '../../components';
import { renameInDeclaration, type EnumRename, type Project } from '../../content';
import { decodeText } from '../../json/text';
import { withKey, type Json, type JsonObject } from '../../json/value';
import type { FileWrite } from '../../project';
import type { Workspace } from '../workspace';

/** Edits the project's components file, and tells the window and the builders when its definitions change. */
export class ProjectComponents {
  /** The definitions in force. */
  registry: ComponentRegistry;
  /** After `registry` was replaced. */
  readonly changed = new Signal();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    this.registry = project.registry;
    workspace.hooks.attached.on(() => this.publish());
  }

  filesChanged(): void {
    if (this.registry === this.project.registry) return;
    this.registry = this.project.registry;
    this.publish();
    this.changed.emit();
  }

  /** The file with one declaration in the place of the one that it `was`, or without it. The rest is kept. */
  fileWith(type: string, declaration: Json | undefined, was: string): FileWrite {
    const text = this.readForEdit();
    if (declaration !== undefined) declareComponent(type, declaration, parseDeclarations(text, 'enums'));
    const declared = parseDeclarations(text);
    if (was !== type && Object.hasOwn(declared, type))
      throw new KilnError('name-taken', `There is a component named ${type} already.`);
    const renamed = Object.fromEntries(
      Object.entries(declared).map(([key, entry]) => [key === was ? type : key, entry]),
    );
    return declarationsFile(text, { components: withKey(renamed, type, declaration) });
  }

  fileWithEnums(enums: JsonObject, renames: readonly EnumRename[]): FileWrite {
    const text = this.readForEdit();
    for (const [name, values] of Object.entries(enums)) declareEnum(name, values);
    const components = Object.entries(parseDeclarations(text)).map(([type, old]) => {
      const declaration = renameInDeclaration(old, renames);
      if (this.registry.get(type)) declareComponent(type, declaration, enums);
      return [type, declaration] as const;
    });
    return declarationsFile(text, { enums, components: Object.fromEntries(components) });
  }

  private readForEdit(): string {
    try {
      return this.read() ?? '{}';
    } catch (error) {
      throw new KilnError('invalid-declaration', `Mend this file first. ${toProblem(error).message}`, {
        file: COMPONENTS_FILE,
      });
    }
  }

  /** Throws if the file is there but is not a components file. */
  private read(): string | undefined {
    const bytes = this.workspace.files.read(COMPONENTS_FILE);
    const text = bytes && decodeText(bytes);
    if (text !== undefined) parseDeclarations(text);
    return text;
  }

  private publish(): void {
    this.workspace.emit('components.declared', { text: this.project.declarations });
  }
}
