import { z } from 'zod';
import type { PackageTypes } from '../../build/modules/package-types';
import { event, projectPath, request } from '../define';

export interface ScriptStatus {
  readonly path: string;
  readonly dirty: boolean;
  /** The file is gone from the disk. */
  readonly missing: boolean;
  /** Another program changed the file under unsaved edits, to this text. Saving waits for `scripts.resolve`. */
  readonly diskText?: string;
}

export interface ScriptBuffer extends ScriptStatus {
  readonly text: string;
}

const onScript = { path: projectPath };

export const requests = {
  /** The one buffer of a .ts, .js, .json or .rules file. */
  'scripts.open': request(onScript).returns<ScriptBuffer>(),
  /** Replaces the buffer's text, which rebuilds what depends on it. Send every keystroke: no debounce is needed. */
  'scripts.edit': request({ ...onScript, text: z.string() }),
  /** Without a path, every script that has unsaved edits. */
  'scripts.save': request({ path: projectPath.optional() }),
  'scripts.discard': request(onScript),
  'scripts.resolve': request({ ...onScript, keep: z.enum(['mine', 'disk']) }),
  /** The project files that a script imports, however indirectly, for the type checker. */
  'scripts.imports': request(onScript).returns<readonly ScriptBuffer[]>(),
  /** The declarations of the packages that these scripts import, however indirectly. */
  'scripts.packageTypes': request({ paths: z.array(projectPath).readonly() }).returns<PackageTypes>(),
  /** The text of `kiln.d.ts` for the project as it is now. */
  'scripts.typings': request({}).returns<string>(),
  /** Writes `kiln.d.ts`, and `tsconfig.json` unless there is one. Answers with the paths written. */
  'scripts.writeTypings': request({}).returns<readonly string[]>(),
};

export const events = {
  /** `text` is present only when the change did not come from `scripts.edit`. */
  'scripts.changed': event<ScriptStatus & { readonly text?: string }>(),
  /** `scripts.typings` has a new answer. */
  'scripts.typingsChanged': event(),
};
