/** Pixi and Monaco need blob workers and inline styles. No source of scripts or data lies off this machine. */
export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' kiln-asset: data: blob:",
  "img-src 'self' kiln-asset: data: blob:",
  'media-src kiln-asset: blob:',
  "connect-src 'self' kiln-asset: data: blob:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
