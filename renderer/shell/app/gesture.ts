import type { DocumentId } from '../../../core/protocol/features/documents';
import { attempt, showError } from './client';

/**
 * A drag, a stroke or a scrub: all its edits make one undo step.
 * One request is in flight at a time, so a slow edit skips positions and never falls behind the pointer.
 */
export class Gesture {
  private next: (() => Promise<unknown>) | undefined;
  private sending: Promise<void> | undefined;
  private lastFailure: string | undefined;
  private over = false;

  constructor(readonly document: DocumentId) {
    void attempt('gesture.begin', { document });
  }

  /** `send` replaces any update that has not gone yet. */
  update(send: () => Promise<unknown>): void {
    if (this.over) return;
    this.next = send;
    this.sending ??= this.drain();
  }

  commit(): Promise<void> {
    return this.end(false);
  }

  cancel(): Promise<void> {
    return this.end(true);
  }

  private async end(cancel: boolean): Promise<void> {
    if (this.over) return;
    this.over = true;
    // Requests take effect in order, so nothing is awaited here: the next gesture may begin at once.
    const last = cancel ? undefined : this.next?.().catch((error: unknown) => this.report(error));
    this.next = undefined;
    await Promise.all([last, attempt('gesture.end', { document: this.document, cancel })]);
  }

  private async drain(): Promise<void> {
    for (let send = this.next; send; send = this.next) {
      this.next = undefined;
      await send().catch((error: unknown) => this.report(error));
    }
    this.sending = undefined;
  }

  private report(error: unknown): void {
    if (String(error) !== this.lastFailure) showError(error);
    this.lastFailure = String(error);
  }
}
