// Pixi reads this on import, and Node 20 has none.
globalThis.navigator ??= { userAgent: '', platform: '' };

// No test here uses the network, and each of the hundreds of Nodes that they start would read these certificates.
delete process.env.NODE_EXTRA_CA_CERTS;
