import { computed, inject, provide, watch, type ComputedRef, type InjectionKey } from 'vue';
import type { EntityChange } from '../../../core/world';
import { useDocuments, type EditorDocument } from './stores/documents';

type GivenDocument = ComputedRef<EditorDocument | undefined>;

const GIVEN: InjectionKey<GivenDocument> = Symbol('document');

/** Gives a document to the components below the calling one. */
export function provideDocument(document: () => EditorDocument | undefined): void {
  provide(GIVEN, computed(document));
}

/** For a panel, which outlasts documents. Where none is given, as in a dialog, it is the active one. */
export function useGivenDocument(): GivenDocument {
  const documents = useDocuments();
  return inject(GIVEN, () => computed(() => documents.active), true);
}

/** For a component that its panel makes anew for each document. Typing committed late still goes to this one. */
export function useDocument(): EditorDocument {
  return useGivenDocument().value!;
}

/** For what keeps a structure of its own in step with the mirror. Listens for as long as the calling scope lasts. */
export function onDocumentChanged(
  document: () => EditorDocument | undefined,
  listener: (changes: readonly EntityChange[]) => void,
): void {
  watch(document, (now, _before, onCleanup) => now && onCleanup(now.changed.on(listener)), {
    immediate: true,
    flush: 'sync',
  });
}
