/** Dispatched on what lies under the pointer when a row of the hierarchy is dropped outside it. `detail` is the id. */
export const ENTITY_DROP = 'entity-drop';
