import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { SaxesParser } from 'saxes';
import { limitError, LIMITS } from '../../base/limits';
import { KilnError, type Place } from '../../base/problem';
import { decodeText } from '../../json/text';

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  /** Of its `<`. */
  readonly place: Place;
  text: string;
}

/**
 * Reads XML in the encoding that it declares. A document can declare no entities, so nothing in it expands
 * or names another file. `takes` sees each element as it ends, and may keep it out of the tree.
 */
export function parseXml(
  bytes: Uint8Array,
  file: string,
  takes: (element: XmlElement, parent: XmlElement) => boolean,
): XmlElement {
  const encoding = getEncoding(bytes, { defaultEncoding: 'UTF-8' });
  const source = encoding === 'UTF-8' ? decodeText(bytes, file) : new TextDecoder(encoding).decode(bytes);
  const parser = new SaxesParser({ position: false });
  const here = (): Place => ({ file, line: parser.line, column: Math.max(parser.columnIndex, 1) });
  const fail = (cause: string): never => {
    throw new KilnError('invalid-xml', cause, here());
  };
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], place: { file }, text: '' }];
  let kept = 0;

  const addText = (text: string): void => {
    const element = open.at(-1)!;
    // Indentation is most of a file's text, and only these two can mean it.
    if (element.name === 'text' || element.name === 'property' || /\S/.test(text)) element.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('doctype', (declaration) => {
    if (declaration.includes('[')) fail('Kiln does not read XML that declares its own entities.');
  });
  parser.on('opentagstart', ({ name, attributes }) => {
    if (open.length > LIMITS.xmlDepth) throw limitError('xmlDepth', undefined, here());
    // The parser has read one sign past the name, which may have been a line break.
    const start = source.lastIndexOf('<', parser.position - 1);
    const place =
      parser.columnIndex > 0
        ? { file, line: parser.line, column: parser.columnIndex - name.length - 1 }
        : { file, line: parser.line - 1, column: start - source.lastIndexOf('\n', start) };
    open.push({ name, attributes: attributes as Record<string, string>, children: [], place, text: '' });
  });
  parser.on('closetag', () => {
    const element = open.pop()!;
    const parent = open.at(-1)!;
    if (takes(element, parent)) return;
    if (++kept > LIMITS.xmlElements) throw limitError('xmlElements', undefined, here());
    parent.children.push(element);
  });
  parser.on('error', ({ message }) => {
    // A blank line above the declaration leaves no doubt about what is meant.
    if (!message.includes('at the start of the document')) fail(causeOf(message, source, parser.position));
  });
  parser.write(source).close();
  return open[0].children[0];
}

function causeOf(message: string, source: string, position: number): string {
  if (/^<{7} /m.test(source)) return 'The file has git conflict markers. Resolve the conflict first.';
  if (message.startsWith('unclosed tag: ')) return `The file ends before </${message.slice(14)}>.`;
  if (message.includes('entity')) {
    const written = /^&[#\w]{0,32};?/.exec(source.slice(source.lastIndexOf('&', position - 1)))![0];
    return `"${written}" is not an XML entity that Kiln knows.`;
  }
  return `This is not well-formed XML: ${message}`;
}
