import type { BuildOutput } from '../../build';
import { readDrawings } from '../../build/drawings';
import type { RunReport } from '../../protocol/features/builders';
import type { DocumentId } from '../../protocol/features/documents';
import type { Workspace } from '../workspace';

/** What the latest run of each target printed and drew, and what it took, whether or not it failed. */
export class RunReports {
  readonly latest = new Map<string, BuildOutput>();

  constructor(
    private readonly workspace: Workspace,
    private readonly document: DocumentId,
  ) {}

  /** Targets that shared a run share one event. */
  note(runs: ReadonlyMap<string, BuildOutput>): void {
    const users = new Map<BuildOutput, string[]>();
    for (const [id, output] of runs) {
      if (!users.get(output)?.push(id)) users.set(output, [id]);
      this.latest.set(id, output);
    }
    for (const [{ inputs, logs }, targets] of users) {
      const { document } = this;
      this.workspace.emit('builders.log', { document, targets, script: inputs.program.entry, lines: logs });
    }
  }

  forget(id: string): void {
    this.latest.delete(id);
  }

  of(id: string): RunReport | undefined {
    const output = this.latest.get(id);
    if (!output) return undefined;
    const { inputs, seconds, work = 0, drawings = [], records } = output;
    return {
      seconds,
      share: work / inputs.limits.seconds,
      entities: records.length,
      files: inputs.program.modules.map(({ path }) => path),
      drawings: readDrawings(drawings),
    };
  }
}
