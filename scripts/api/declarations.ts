import ts from 'typescript';
import { fromRoot } from '../root';

/** One name of a module's public face. */
export interface Export {
  readonly name: string;
  readonly symbol: ts.Symbol;
  /** The declaration file that lists it. */
  readonly listedIn: string;
}

const declarationFileOf = (source: string): string => source.replace(/\.ts$/, '.d.ts');
const sourceFileOf = (declarations: string): string => declarations.replace(/\.d\.ts$/, '.ts');

/** The sources as a user's compiler would see them: their declaration files, emitted in memory as they are needed. */
export class Declarations {
  private readonly program: ts.Program;
  private readonly checker: ts.TypeChecker;

  constructor(entries: readonly string[]) {
    const { config } = ts.readConfigFile(fromRoot('tsconfig.library.json'), ts.sys.readFile);
    const library = ts.parseJsonConfigFileContent(config, ts.sys, fromRoot()).options;
    const options = { ...library, types: [] };
    const roots = entries.map((entry) => fromRoot(entry));
    const sources = ts.createProgram(roots, options);
    const ours = (file: string): ts.SourceFile | undefined => {
      const source = sources.getSourceFile(sourceFileOf(file));
      return source?.isDeclarationFile ? undefined : source;
    };
    const host = ts.createCompilerHost(options);
    host.fileExists = (file) => (ours(file) ? file.endsWith('.d.ts') : ts.sys.fileExists(file));
    host.getSourceFile = (file, target) => {
      if (!ours(file)) return sources.getSourceFile(file);
      let text = '';
      sources.emit(ours(file), (_, emitted) => (text = emitted));
      return ts.createSourceFile(file, text, target, true);
    };
    this.program = ts.createProgram(roots.map(declarationFileOf), options, host);
    this.checker = this.program.getTypeChecker();
  }

  exportsOf(entry: string): Export[] {
    const file = this.program.getSourceFile(declarationFileOf(fromRoot(entry)))!;
    return this.checker.getExportsOfModule(this.checker.getSymbolAtLocation(file)!).map((listed) => ({
      name: listed.name,
      symbol: this.resolve(listed),
      listedIn: listed.declarations![0].getSourceFile().fileName,
    }));
  }

  isDocumented(symbol: ts.Symbol): boolean {
    return symbol.getDocumentationComment(this.checker).length > 0;
  }

  /** The top-level declarations of ours that a statement names. */
  mentionedIn(statement: ts.Node): ts.Symbol[] {
    const found: ts.Symbol[] = [];
    const visit = (node: ts.Node): void => {
      const named = ts.isIdentifier(node) && this.checker.getSymbolAtLocation(node);
      const symbol = named && this.resolve(named);
      const [home] = symbol ? statementsOf(symbol) : [];
      if (symbol && home && ts.isSourceFile(home.parent) && !home.parent.fileName.includes('/node_modules/'))
        found.push(symbol);
      node.forEachChild(visit);
    };
    visit(statement);
    return found;
  }

  private resolve(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }
}

export function statementsOf(symbol: ts.Symbol): ts.Node[] {
  return (symbol.declarations ?? []).map((node) =>
    ts.isVariableDeclaration(node) ? node.parent.parent : node,
  );
}

/** How a function unpacks an argument is its own affair. */
function hidePatterns(_hint: ts.EmitHint, node: ts.Node): ts.Node {
  const isPattern = ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node);
  return isPattern ? ts.factory.createIdentifier('_') : node;
}

/** A declaration without private members, or the files that its types come from. */
export function publicText(statement: ts.Node, comments = false): string {
  return ts
    .createPrinter(
      { removeComments: !comments, newLine: ts.NewLineKind.LineFeed },
      comments ? {} : { substituteNode: hidePatterns },
    )
    .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
    .replace(/^ *(\/\*\*.*\*\/\n *)?(private (?!constructor).*|#private;)\n/gm, '')
    .replace(/^(?:export )?(?:declare )?(?=\w)/gm, 'export ')
    .replace(/import\("\.[^"]*"\)\./g, '')
    .replaceAll('    ', '  ');
}
