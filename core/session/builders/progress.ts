import type { Sandbox } from '../../build';
import type { DocumentId } from '../../protocol/features/documents';
import type { Workspace } from '../workspace';

/** A sandbox that tells the window how a document's long runs are getting on. */
export function withProgress(sandbox: Sandbox, workspace: Workspace, document: DocumentId): Sandbox {
  return {
    warm: () => sandbox.warm(),
    dispose: () => sandbox.dispose(),
    async run(job, cancellation, ask) {
      let isLong = false;
      try {
        return await sandbox.run(job, cancellation, ask, (progress) => {
          isLong = true;
          workspace.emit('builders.progress', { document, progress: { ...progress, script: job.script } });
        });
      } finally {
        if (isLong) workspace.emit('builders.progress', { document });
      }
    },
  };
}
