import { readDocument, type ReadResult } from '../document';
import { parseJson } from '../json/parse';
import { decodeText } from '../json/text';
import type { Json } from '../json/value';
import type { Project } from './project';

/** The content of one file, saved or not, parsed no further than is asked for. Each getter may throw. */
export class Source {
  private decoded: string | undefined;

  constructor(
    readonly project: Project,
    readonly file: string,
    readonly content: Uint8Array | string,
    /** Where the caller has read it as a document already. */
    public read?: Pick<ReadResult, 'document' | 'warnings'>,
  ) {}

  get text(): string {
    return (this.decoded ??=
      typeof this.content === 'string' ? this.content : decodeText(this.content, this.file));
  }

  get json(): Json {
    return parseJson(this.content, this.file);
  }

  /** Migrated to the newest version. */
  get document(): ReadResult['document'] {
    return (this.read ??= readDocument(this.content, { file: this.file })).document;
  }
}
