// Importing this module loads Monaco, so only lazily loaded modules may.
import * as monaco from 'monaco-editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/language/json/json.worker?worker';
import TypeScriptWorker from 'monaco-editor/language/typescript/ts.worker?worker';
import { watch } from 'vue';
import { preferences, theme, themeColor } from '../../../kit';

self.MonacoEnvironment = {
  getWorker(_module, language) {
    if (language === 'typescript' || language === 'javascript') return new TypeScriptWorker();
    return language === 'json' ? new JsonWorker() : new EditorWorker();
  },
};

const { typescriptDefaults, ModuleKind, ModuleResolutionKind, ScriptTarget } = monaco.typescript;
typescriptDefaults.setEagerModelSync(true);
typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.NodeJs,
  // Scripts have no DOM, so its names would only crowd the completions.
  lib: ['lib.es2023.d.ts'],
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  allowJs: true,
  allowNonTsExtensions: true,
  allowImportingTsExtensions: true,
  allowSyntheticDefaultImports: true,
});

function applyTheme(name: 'dark' | 'light'): void {
  const token = (scope: string, color: `--${string}`): monaco.editor.ITokenThemeRule => ({
    token: scope,
    foreground: themeColor(color).slice(1),
  });
  monaco.editor.defineTheme('kiln', {
    base: name === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      token('', '--text'),
      token('comment', '--text-faint'),
      token('keyword', '--built'),
      token('string', '--success'),
      token('number', '--accent'),
      token('type', '--info'),
      token('delimiter', '--text-muted'),
    ],
    colors: {
      'editor.background': themeColor('--bg-panel'),
      'editor.foreground': themeColor('--text'),
      'editor.lineHighlightBackground': themeColor('--bg-hover'),
      'editor.lineHighlightBorder': themeColor('--bg-panel'),
      'editorCursor.foreground': themeColor('--accent'),
      'editorLineNumber.foreground': themeColor('--text-faint'),
      'editorLineNumber.activeForeground': themeColor('--text'),
      'editorIndentGuide.background1': themeColor('--border'),
      'editorWidget.background': themeColor('--bg-raised'),
      'editorWidget.border': themeColor('--border-strong'),
      'editorError.foreground': themeColor('--danger'),
      'editorWarning.foreground': themeColor('--warning'),
      'editorSuggestWidget.selectedBackground': themeColor('--bg-active'),
      'editorSuggestWidget.selectedForeground': themeColor('--text'),
      'editorSuggestWidget.selectedIconForeground': themeColor('--text'),
      'list.highlightForeground': themeColor('--accent'),
      'list.focusHighlightForeground': themeColor('--accent'),
      ...Object.fromEntries(
        [1, 2, 3].map((level) => [`editorBracketHighlight.foreground${level}`, themeColor('--text-muted')]),
      ),
      focusBorder: themeColor('--accent'),
    },
  });
  monaco.editor.setTheme('kiln');
}

watch(theme, applyTheme, { immediate: true });

/** Completions and hovers go here, where a small panel cannot clip them. */
const overflow = document.body.appendChild(document.createElement('div'));
overflow.className = 'monaco-editor';
overflow.style.zIndex = 'var(--layer-menu)';

export function fontOptions(): monaco.editor.IEditorOptions {
  return { fontSize: preferences.codeFontSize, lineHeight: Math.round(preferences.codeFontSize * 1.6) };
}

export const EDITOR_OPTIONS: monaco.editor.IEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font-mono'),
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 12,
  folding: false,
  acceptSuggestionOnEnter: 'smart',
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  padding: { top: 6, bottom: 6 },
  quickSuggestions: { other: true, strings: true, comments: false },
  fixedOverflowWidgets: true,
  overflowWidgetsDomNode: overflow,
  // With a plain textarea, the rest of the editor sees it as the text field it is.
  editContext: false,
  dropIntoEditor: { enabled: false },
};

export { monaco };
