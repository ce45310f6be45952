import { limitError, LIMITS } from '../../base/limits';
import { KilnError, type Place } from '../../base/problem';
import { decodeUtf8, LineIndex } from '../../json/text';
import { setKey } from '../../json/value';

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  /** Of its `<`, in bytes. */
  readonly offset: number;
  text: string;
}

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const [OPEN, CLOSE, SLASH, EQUALS, QUOTE, APOSTROPHE] = [...'<>/="\''].map((sign) => sign.charCodeAt(0));
const SPACE = 32;

/**
 * Reads the XML that Tiled writes. A document can declare no entities, so nothing in it expands or names
 * another file. `takes` sees each element as it ends, and may keep it out of the tree.
 */
export function parseXml(
  bytes: Uint8Array,
  file: string,
  takes: (element: XmlElement, parent: XmlElement) => boolean,
): XmlElement {
  return new XmlReader(bytes, file).read(takes);
}

class XmlReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly file: string,
  ) {}

  read(takes: (element: XmlElement, parent: XmlElement) => boolean): XmlElement {
    const top: XmlElement = { name: '', attributes: {}, children: [], offset: 0, text: '' };
    const open = [top];
    let kept = 0;
    const end = (): void => {
      const element = open.pop()!;
      const parent = open.at(-1)!;
      if (takes(element, parent)) return;
      if (++kept > LIMITS.xmlElements) throw limitError('xmlElements', undefined, this.place());
      parent.children.push(element);
    };
    while (this.at < this.bytes.length) {
      const current = open.at(-1)!;
      const offset = this.at;
      if (this.bytes[offset] !== OPEN) this.readText(current);
      else if (this.skip('<!--')) this.until('-->');
      else if (this.skip('<?')) this.until('?>');
      else if (this.skip('<![CDATA[')) current.text += this.until(']]>');
      else if (this.skip('<!')) {
        if (!/^DOCTYPE[^[]*$/.test(this.until('>')))
          this.fail('Kiln does not read XML that declares its own entities.', offset);
      } else if (this.skip('</')) {
        const name = this.until('>').trim();
        if (current === top) this.fail(`</${name}> closes nothing.`, offset);
        if (name !== current.name) this.fail(`Expected </${current.name}>.`, offset);
        end();
      } else {
        if (open.length > LIMITS.xmlDepth) throw limitError('xmlDepth', undefined, this.place());
        if (current === top && top.children.length > 0) this.fail('The XML has a second root element.');
        this.at++;
        open.push({ name: this.name(), attributes: this.attributes(), children: [], offset, text: '' });
        if (this.skip('/>')) end();
        else if (!this.skip('>')) this.fail('Expected ">".');
      }
    }
    if (open.length > 1) this.fail(`The file ends before </${open.at(-1)!.name}>.`);
    return top.children[0] ?? this.fail('The file holds no XML element.');
  }

  private readText(element: XmlElement): void {
    const start = this.at;
    this.skipSpace();
    const blank = this.at === this.bytes.length || this.bytes[this.at] === OPEN;
    if (!blank && element.name === '') this.fail('There is text outside the root element.');
    const next = this.bytes.indexOf(OPEN, this.at);
    this.at = next < 0 ? this.bytes.length : next;
    // Indentation is most of a file's text, and only these two can mean it.
    if (!blank || element.name === 'text' || element.name === 'property')
      element.text += this.unescape(this.slice(start, this.at), start);
  }

  private attributes(): Record<string, string> {
    const attributes: Record<string, string> = {};
    for (this.skipSpace(); this.bytes[this.at] !== CLOSE && this.bytes[this.at] !== SLASH; this.skipSpace()) {
      const start = this.at;
      const name = this.name();
      if (Object.hasOwn(attributes, name)) this.fail(`"${name}" is given twice.`, start);
      this.skipSpace();
      if (this.bytes[this.at++] !== EQUALS) this.fail(`"${name}" has no value.`, start);
      this.skipSpace();
      const quote = this.bytes[this.at++];
      if (quote !== QUOTE && quote !== APOSTROPHE) this.fail(`The value of "${name}" needs quotes.`, start);
      setKey(attributes, name, this.unescape(this.until(String.fromCharCode(quote)), start));
    }
    return attributes;
  }

  private name(): string {
    const start = this.at;
    for (let byte = this.bytes[start]; byte > SPACE; byte = this.bytes[++this.at])
      if (byte === CLOSE || byte === SLASH || byte === EQUALS || byte === OPEN) break;
    if (this.at >= this.bytes.length) this.fail('The file ends inside a tag.', this.bytes.length);
    if (this.at === start) {
      const conflict = this.skip('<<<<<<');
      this.fail(conflict ? 'The file holds git conflict markers.' : 'Expected a name.', start);
    }
    return this.slice(start, this.at);
  }

  private unescape(raw: string, offset: number): string {
    const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
    if (!text.includes('&')) return text;
    return text.replace(/&(?:([#\w]{1,32});)?/g, (whole, name: string = '') => {
      const code = /^#(\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : -1;
      if (code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
      return ENTITIES.get(name) ?? this.fail(`"${whole}" is not an XML entity that Kiln knows.`, offset);
    });
  }

  /** The text before `mark`, which is passed too. */
  private until(mark: string): string {
    const start = this.at;
    for (; (this.at = this.bytes.indexOf(mark.charCodeAt(0), this.at)) >= 0; this.at++)
      if (this.skip(mark)) return this.slice(start, this.at - mark.length);
    return this.fail(`The file ends before the closing ${mark}.`, start);
  }

  private skip(mark: string): boolean {
    for (let index = 0; index < mark.length; index++)
      if (this.bytes[this.at + index] !== mark.charCodeAt(index)) return false;
    this.at += mark.length;
    return true;
  }

  private skipSpace(): void {
    while (this.bytes[this.at] <= SPACE) this.at++;
  }

  private slice(start: number, end: number): string {
    return decodeUtf8(this.bytes, start, end, this.file);
  }

  private place(offset = this.at): Place {
    return new LineIndex(this.bytes, this.file).placeOf(Math.min(offset, this.bytes.length));
  }

  private fail(cause: string, offset = this.at): never {
    throw new KilnError('invalid-xml', cause, this.place(offset));
  }
}
