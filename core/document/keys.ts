/** The keys of the format's six fixed objects. Any other key in one of them is kept in `extra`. */
export const KNOWN_KEYS = {
  document: new Set(['format_version', 'metadata', 'entities']),
  metadata: new Set(['name', 'editor']),
  entity: new Set(['id', 'name', 'parent', 'transform_3d', 'components', 'disabled', 'editor', 'prefab']),
  transform: new Set(['position', 'rotation', 'scale', 'z_locked']),
  prefab: new Set(['source', 'overrides', 'removed']),
  override: new Set(['name', 'transform_3d', 'disabled', 'components', 'editor']),
} as const;
