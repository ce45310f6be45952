import fs from 'node:fs';
import { build, type Plugin } from 'esbuild';
import ts from 'typescript';
import { minifySync } from 'vite';
import { fromRoot } from '../root';

/** What a definition says to the inspector alone. */
const EDITOR_OPTIONS = /^(doc|label|category|icon|order|step|control|advanced|suggest|when|actions|adjust)$/;

/** The options of a definition or a field. A schema's members may have any name, and come first. */
function isOptions(node: ts.Node): node is ts.ObjectLiteralExpression {
  if (!ts.isObjectLiteralExpression(node) || !ts.isCallExpression(node.parent)) return false;
  const [callee, place] = [node.parent.expression.getText(), node.parent.arguments.indexOf(node)];
  const first = callee === 'f.union' ? 3 : callee === 'f.object' ? 1 : 0;
  return callee === 'defineComponent' || (callee.startsWith('f.') && place >= first);
}

/** Without those options, and with each call marked as one that can go if nothing uses it. */
function slimmed(path: string): string {
  const file = ts.createSourceFile(path, fs.readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const visit = (node: ts.Node): ts.Node | undefined => {
    const isOption = ts.isObjectLiteralElement(node) && isOptions(node.parent);
    if (isOption && EDITOR_OPTIONS.test(node.name?.getText() ?? '')) return undefined;
    return ts.visitEachChild(node, visit, undefined);
  };
  return ts
    .createPrinter()
    .printFile(ts.visitEachChild(file, visit, undefined))
    .replace(/(?<![\w.])(defineComponent|createValue|f\.\w+)\(/g, '/* @__PURE__ */ $&');
}

/** Leaves out the component definitions that expansion never asks about, and the inspector's part of the rest. */
const withoutEditor: Plugin = {
  name: 'without-editor',
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^\./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData || importer.includes('node_modules')) return undefined;
      if (importer === fromRoot('core/components/registry.ts') && path === './definitions')
        return { path: fromRoot('renderer/runtime/definitions.ts') };
      return { path: (await resolve(path, { resolveDir, kind, pluginData: true })).path, sideEffects: false };
    });
    onLoad({ filter: /[\\/]components[\\/]definitions[\\/]/ }, ({ path }) => ({
      loader: 'ts',
      contents: slimmed(path),
    }));
  },
};

/** `kiln/runtime`, as one file that imports nothing. */
export async function buildRuntime(outfile: string): Promise<void> {
  await build({
    entryPoints: [fromRoot('renderer/runtime/index.ts')],
    outfile,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    plugins: [withoutEditor],
    logLevel: 'warning',
  });
  // A second minifier finds what the first left.
  const options = { module: true, compress: { target: 'es2022' } };
  fs.writeFileSync(outfile, minifySync(outfile, fs.readFileSync(outfile, 'utf8'), options).code);
}
