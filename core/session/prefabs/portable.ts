/** Asset paths that move from a document into a prefab, which must work in its own tab too. */
import { respellAsset, rewriteReferences, type Rewriter } from '../../components';
import type { EntityDocument } from '../../document';
import { rewriteEntity } from '../../edit/saved-form';
import type { JsonObject } from '../../json/value';
import type { Session } from '../session';

export class PortablePaths {
  constructor(
    private readonly session: Session,
    private readonly document: string,
    private readonly prefab: string,
  ) {}

  components(components: JsonObject): JsonObject {
    return rewriteReferences(this.session.components.registry, components, this.rewrite);
  }

  entity(entity: EntityDocument): EntityDocument {
    const moved = rewriteEntity(this.session.components.registry, entity, this.rewrite);
    return moved.prefab
      ? { ...moved, prefab: { ...moved.prefab, source: this.respell(moved.prefab.source) } }
      : moved;
  }

  private readonly rewrite: Rewriter = ({ kind, value }) =>
    kind === 'asset' ? this.respell(value) : undefined;

  /** The document goes on looking the path up from its own folder, so the new spelling must suit both. */
  private respell(reference: string): string {
    const { index } = this.session;
    const spelling = respellAsset(index, reference, this.document, this.prefab);
    const [before, after] = [reference, spelling].map(
      (path) => index.resolveTexture(path, this.document)?.path,
    );
    return before === after ? spelling : reference;
  }
}
