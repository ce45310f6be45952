// Feeds the type checker: the `kiln` API for this project, and the files and packages that the open script imports.
import { onScopeDispose, watch } from 'vue';
import type { Problem } from '../../../../core/base/problem';
import type { PackageTypes } from '../../../../core/build/modules/package-types';
import { isPackagePath } from '../../../../core/project';
import { navigation, on, request, useProblems } from '../../../shell/app';
import { useScripts } from '../store';
import { languageOf, modelOf, pathOf, uriOf } from './models';
import { monaco } from './setup';

const TYPINGS_URI = 'kiln:/kiln.d.ts';
const SETTLE_MS = 300;
/** TypeScript numbers syntax errors below this. The build reports those itself. */
const FIRST_TYPE_ERROR = 2000;

const NO_PACKAGES: PackageTypes = { entries: {}, files: [] };

/** A package without declarations may be used in any way. */
function packageLibraries({ entries, files }: PackageTypes): { filePath: string; content: string }[] {
  const untyped = Object.keys(entries).filter((name) => entries[name] === null);
  return [
    ...files.map(({ path, text }) => ({ filePath: uriOf(path).toString(), content: text })),
    {
      filePath: 'kiln:/untyped.d.ts',
      content: untyped.map((name) => `declare module ${JSON.stringify(name)};`).join('\n'),
    },
  ];
}

/** The worker reads no `package.json`. New options restart it, so names are only ever added or changed. */
function pointAtPackages({ entries }: PackageTypes): void {
  const { typescriptDefaults } = monaco.typescript;
  const options = typescriptDefaults.getCompilerOptions();
  const paths = { ...options.paths };
  for (const [name, file] of Object.entries(entries)) if (file) paths[name] = [uriOf(file).toString()];
  if (JSON.stringify(paths) !== JSON.stringify(options.paths ?? {}))
    typescriptDefaults.setCompilerOptions({ ...options, baseUrl: 'file:///', paths });
}

export function provideTypes(): void {
  const scripts = useScripts();
  const problems = useProblems();
  let typings: Promise<string> | undefined;
  let provided = '';
  let listed = '';
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function refresh(): Promise<void> {
    const path = scripts.activePath;
    if (path === undefined || languageOf(path) !== 'typescript') return;
    // An import that cannot be followed shows as a type error, so a failure here needs no message.
    const content = await (typings ??= request('scripts.typings', {}).catch(() => ''));
    const imports = await request('scripts.imports', { path }).catch(() => []);
    const packages = await request('scripts.packageTypes', { paths: scripts.tabs }).catch(() => NO_PACKAGES);
    if (scripts.activePath !== path) return;
    for (const buffer of imports) scripts.remember(buffer);

    // The worker would parse JSON as JavaScript, so each such file gets a module in its place.
    const data = [...scripts.buffers.values()]
      .filter((buffer) => languageOf(buffer.path) === 'json')
      .map(({ path, text }) => ({
        filePath: `${uriOf(path).toString()}.ts`,
        content: `export default ${text}`,
      }));
    const libraries = [{ filePath: TYPINGS_URI, content }, ...data, ...packageLibraries(packages)];
    const state = JSON.stringify([libraries, [...scripts.buffers.keys()], imports]);
    if (state === provided) return;
    provided = state;
    // Going to a definition makes a model of the typings, which would hide the new ones.
    monaco.editor.getModel(monaco.Uri.parse(TYPINGS_URI))?.dispose();
    monaco.typescript.typescriptDefaults.setExtraLibs(libraries);
    pointAtPackages(packages);
  }

  function refreshSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void refresh(), SETTLE_MS);
  }

  function listTypeErrors(): void {
    const found = scripts.tabs.flatMap((file) =>
      (modelOf(file) ? monaco.editor.getModelMarkers({ owner: 'typescript', resource: uriOf(file) }) : [])
        .filter(
          ({ severity, code }) =>
            severity === monaco.MarkerSeverity.Error && Number(code) >= FIRST_TYPE_ERROR,
        )
        .map((marker): Problem => ({
          severity: 'warning',
          code: 'type',
          message: marker.message,
          file,
          line: marker.startLineNumber,
          column: marker.startColumn,
        })),
    );
    // New problems redraw the run-time markers, and that would come back here without end.
    if (JSON.stringify(found) === listed) return;
    listed = JSON.stringify(found);
    problems.set('types', found);
  }

  watch(() => scripts.activePath, refresh, { immediate: true });
  watch(() => scripts.active?.text, refreshSoon);
  watch(() => scripts.tabs, listTypeErrors);
  const subscriptions = [
    monaco.editor.onDidChangeMarkers(listTypeErrors),
    monaco.editor.registerEditorOpener({
      openCodeEditor(_source, uri, place) {
        if (uri.scheme !== 'file' || isPackagePath(pathOf(uri))) return false;
        const line = place && ('lineNumber' in place ? place.lineNumber : place.startLineNumber);
        navigation.showCode.emit({ path: pathOf(uri).replace(/\.json\.ts$/, '.json'), line });
        return true;
      },
    }),
    { dispose: on('project.files', refreshSoon) },
    {
      dispose: on('scripts.typingsChanged', () => {
        typings = undefined;
        refreshSoon();
      }),
    },
  ];
  onScopeDispose(() => {
    clearTimeout(timer);
    for (const subscription of subscriptions) subscription.dispose();
    problems.set('types', []);
  });
}
