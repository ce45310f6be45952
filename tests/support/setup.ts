// Pixi reads this on import, and Node 20 has none.
globalThis.navigator ??= { userAgent: '', platform: '' };
