/** One file of code as the body of a CommonJS module, and the way back from a place in that to the source. */
import { parse } from '@babel/parser';
import { GREATEST_LOWER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { transform, type Options } from 'sucrase';
import { KilnError } from '../../base/problem';
import { isPackagePath } from '../../project';
import { lower } from './typescript';

export interface Translation {
  /** The file's text. For a data file, a text that differs just when the data does. */
  readonly source: string;
  /** The body of a CommonJS module, using `require`, `exports` and `module`. Its lines are the source's. */
  readonly code: string;
  /** What the code finds as `module.bytes`. */
  readonly bytes?: Uint8Array;
  readonly requests: readonly { readonly specifier: string; readonly line: number }[];
}

const REQUIRE = /\brequire\((['"])(.*?)\1\)/g;

/** Replaces Sucrase's helper. What a file exports wins over `export * from "kiln"`, whose names grow in number. */
const STAR_EXPORT = `
function _createStarExport(from) {
  const kiln = require("kiln");
  for (const name of Object.keys(from)) {
    if (name === "default" || name === "__esModule") continue;
    const present = Object.getOwnPropertyDescriptor(exports, name);
    if (present && !(name in kiln && present.set && exports[name] === kiln[name])) continue;
    const define = (how) => Object.defineProperty(exports, name, { enumerable: true, configurable: true, ...how });
    define({ get: () => from[name], set: (value) => define({ value, writable: true }) });
  }
}`;

/** Replaces another, which finds no default in a data file or a CommonJS package. */
const NAMED_EXPORT = `
function _createNamedExportFrom(from, name, original) {
  const get = () => (original === "default" && !from?.__esModule ? from : from[original]);
  Object.defineProperty(exports, name, { enumerable: true, configurable: true, get });
}`;

/** Node and TypeScript both take a default import of a package that has none to mean the whole of it. */
const WHOLE_AS_DEFAULT = `
;((all) => { if (all?.__esModule && !("default" in all)) Reflect.defineProperty(all, "default", { value: all, configurable: true }); })(module.exports);`;

export function translateCode(path: string, source: string): Translation {
  if (/\.json$/i.test(path)) return translateJson(path, source);
  try {
    return isPackagePath(path) ? translatePackage(path, source) : translateScript(path, source);
  } catch (error) {
    if (error instanceof KilnError) throw error;
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    const cause = message.replace(`Error transforming ${path}: `, '').replace(/ \(\d+:\d+\)$/, '');
    const place = { file: path, line: loc?.line ?? 1, column: loc?.column || 1 };
    throw new KilnError('syntax-error', `Syntax error: ${cause}`, place);
  }
}

/** Gives the source's column for a place in the code that a script became. All count from 1. */
export function columnFinder(path: string, source: string): (line: number, column: number) => number {
  const lowered = lower(path, source);
  const options = { ...optionsFor(path), sourceMapOptions: { compiledFilename: path } };
  const { mappings } = transform(lowered.text, options).sourceMap!;
  const map = new TraceMap({ version: 3, sources: ['source'], names: [], mappings });
  return (line, column) => {
    const place = { line, column: Math.max(0, column - 1), bias: GREATEST_LOWER_BOUND } as const;
    return lowered.column(line, (originalPositionFor(map, place).column ?? 0) + 1);
  };
}

function optionsFor(path: string): Options {
  const transforms: Options['transforms'] = /\.ts$/i.test(path) ? ['typescript', 'imports'] : ['imports'];
  return { transforms, disableESTransforms: true, filePath: path };
}

function translateScript(path: string, source: string): Translation {
  const { text } = lower(path, source);
  let { code } = transform(text, optionsFor(path));
  // With the author's own uses of the word masked, each `require` that is left stands for an import.
  const masked = text.replaceAll('require(', 'requirE(');
  const scanned = masked === text ? code : transform(masked, optionsFor(path)).code;
  const requests = scanned.split('\n').flatMap((line, index) =>
    Array.from(line.matchAll(REQUIRE), ([call, , written]) => {
      const specifier = unescaped(written);
      // Sucrase puts the path between single quotes as it was written, whatever it holds.
      if (written.includes("'")) code = code.replaceAll(call, () => `require(${JSON.stringify(specifier)})`);
      return { specifier, line: index + 1 };
    }),
  );
  return { source, code: withHelpers(code), requests };
}

/** Of two functions with one name, the later counts. */
function withHelpers(code: string): string {
  const used = [STAR_EXPORT, NAMED_EXPORT].filter((helper) => code.includes(helper.trim().split('(')[0]));
  return code + used.join('');
}

/** Its requests may be too many, such as one in a comment: only a `require` that runs can fail. */
function translatePackage(path: string, source: string): Translation {
  const options = {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    errorRecovery: true,
  } as const;
  const isModule =
    /\b(import|export)\b/.test(source) && parse(source, options).program.sourceType === 'module';
  const plain = isModule ? transform(source, optionsFor(path)).code : source.replace(/^#!/, '//');
  // Bundlers fill this in, so packages that are otherwise pure count on it.
  const code = plain.replace(/\bprocess\.env\.NODE_ENV\b(?!\s*=[^=])(?!['"])/g, '"production"');
  const requests = Array.from(code.matchAll(REQUIRE), ([, , specifier]) => ({ specifier, line: 1 }));
  return { source, code: withHelpers(code) + WHOLE_AS_DEFAULT, requests };
}

/** The value of the text between a string's quotes. */
function unescaped(written: string): string {
  return written.replace(/\\(u[\da-f]{4}|.)/gi, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : escape,
  );
}

function translateJson(path: string, source: string): Translation {
  try {
    JSON.parse(source);
  } catch (error) {
    const { message } = error as Error;
    const lines = source.slice(0, Number(/position (\d+)/.exec(message)?.[1] ?? 0)).split('\n');
    const place = { file: path, line: lines.length, column: lines[lines.length - 1].length + 1 };
    throw new KilnError('syntax-error', `This is not valid JSON: ${message}`, place);
  }
  return { source, code: `module.exports = JSON.parse(${JSON.stringify(source)});`, requests: [] };
}
